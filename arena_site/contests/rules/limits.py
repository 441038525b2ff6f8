"""The limits on contests. Hours are game hours unless a comment says otherwise."""

MOST_OPEN_CHALLENGES = 10
HOURS_TO_ANSWER = 168

MOST_HOSTED = 5
MOST_HOURS_AHEAD = 168
FEWEST_ENTRIES = 2
MOST_IN_A_HOSTED_CUP = 64
MOST_IN_A_LEAGUE = 32
MOST_IN_THE_DAILY_CUP = 1024

# These two count 24 real hours, however short the arena's hours are.
MOST_OPENED_A_DAY = 60
MOST_CALLED_OFF_A_DAY = 5
"""It counts only what somebody was told of: a challenge to a named player, or a club's contest."""

# These two limit what is kept of a player's entries in contests that were never fought.
MOST_UNFOUGHT_KEPT = 10
DAYS_UNFOUGHT_KEPT = 30

HOURS_BETWEEN_CLUB_LEAGUES = 168
HOURS_TO_ENTER_A_CLUB_LEAGUE = 48
