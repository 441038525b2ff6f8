"""How long a gladiator must wait between ordinary battles."""

from combat.rules.career import Career

# These three are hours of rest.
TO_CHALLENGE = 4
TO_BE_CHALLENGED = 3
WITH_A_NEWCOMER = 1
NEWCOMERS_BATTLES = 5


def is_a_newcomer(career: Career) -> bool:
    return career.battles < NEWCOMERS_BATTLES


def ready_to_challenge_from(career: Career) -> int:
    """Returns the first game hour in which this gladiator may challenge."""
    return _rested_from(career, WITH_A_NEWCOMER if is_a_newcomer(career) else TO_CHALLENGE)


def ready_to_be_challenged_from(career: Career, challenger: Career) -> int:
    has_a_newcomer = is_a_newcomer(career) or is_a_newcomer(challenger)
    return _rested_from(career, WITH_A_NEWCOMER if has_a_newcomer else TO_BE_CHALLENGED)


def _rested_from(career: Career, hours: int) -> int:
    return 0 if career.last_battle_hour is None else career.last_battle_hour + hours
