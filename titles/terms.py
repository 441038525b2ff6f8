"""The sources' words for how titles work, each with what a newcomer needs to be told."""

from titles.rules.standing import BOXES

TERMS = {
    "class": "gladiators with about as many fights. They rise from Villanova to Mars, and each has its own title",
    "bout": "here, a title fight or a dispute",
    "contender": "has won often enough to try for its class's title",
    "dispute": "two contenders who are level fight for the shot at the title",
    "held": "kept out of ordinary battles while it waits for a bout",
    "boxes": f"each title win in a row ticks one, and {BOXES} earn the belt for life",
    "luck": "dice that come with a title or a belt. Each gives one missed shot a second try",
}
