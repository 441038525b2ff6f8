"""What a gift's card says."""

from arena_site.gauntlet.rules.gifts import Gift, Obstacle
from combat.rules.mechanics import MOST_LUCK
from gladiators.rules.build import TRAITS, AttackClass, AttackType
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

# Any other gift is named for its trait.
_NAMES = {
    "attack": gettext_noop("Extra attack"),
    "armor": gettext_noop("Full armor"),
    "retrain": gettext_noop("New style"),
    "luck": gettext_noop("Luck dice"),
    "haymaker": gettext_noop("Haymaker"),
    "flurry": gettext_noop("Flurry"),
}
_EFFECTS = {
    "speed": gettext_noop("You shoot more often, and sooner."),
    "power": gettext_noop("You hit harder, and armor stops less."),
    "accuracy": gettext_noop("Fewer of your shots are dodged."),
    "defense": gettext_noop("You dodge more physical shots."),
    "defiance": gettext_noop("You dodge more mental shots."),
    "toughness": gettext_noop("Matter hurts you less."),
    "resistance": gettext_noop("Energy hurts you less."),
    "willpower": gettext_noop("Psi hurts you less."),
    "armor": gettext_noop("Every hit hurts you less."),
    "health": gettext_noop("All the new points go to Health."),
    "regeneration": gettext_noop("You heal this much each round."),
    "luck": gettext_noop("In every fight, each die retries one miss."),
    "haymaker": gettext_noop("You shoot less, and hit far harder."),
    "flurry": gettext_noop("You shoot far more, and hit softer."),
}
_WITH_A_KIND = {
    ("attack", AttackClass.PHYSICAL, AttackType.MATTER): gettext_noop("You add a physical matter attack."),
    ("attack", AttackClass.PHYSICAL, AttackType.ENERGY): gettext_noop("You add a physical energy attack."),
    ("attack", AttackClass.PHYSICAL, AttackType.PSI): gettext_noop("You add a physical psi attack."),
    ("attack", AttackClass.MENTAL, AttackType.MATTER): gettext_noop("You add a mental matter attack."),
    ("attack", AttackClass.MENTAL, AttackType.ENERGY): gettext_noop("You add a mental energy attack."),
    ("attack", AttackClass.MENTAL, AttackType.PSI): gettext_noop("You add a mental psi attack."),
    ("retrain", AttackClass.PHYSICAL, AttackType.MATTER): gettext_noop("All your attacks become physical matter."),
    ("retrain", AttackClass.PHYSICAL, AttackType.ENERGY): gettext_noop("All your attacks become physical energy."),
    ("retrain", AttackClass.PHYSICAL, AttackType.PSI): gettext_noop("All your attacks become physical psi."),
    ("retrain", AttackClass.MENTAL, AttackType.MATTER): gettext_noop("All your attacks become mental matter."),
    ("retrain", AttackClass.MENTAL, AttackType.ENERGY): gettext_noop("All your attacks become mental energy."),
    ("retrain", AttackClass.MENTAL, AttackType.PSI): gettext_noop("All your attacks become mental psi."),
}


def name_of(gift: Gift) -> str:
    return _(_NAMES[gift.key]) if gift.key in _NAMES else TRAITS[gift.key].label


def effect_of(gift: Gift) -> str:
    return _(_WITH_A_KIND[gift.key, *gift.kind] if gift.kind else _EFFECTS[gift.key])


def refusal_for(obstacle: Obstacle) -> str:
    match obstacle:
        case Obstacle.SPEED:
            return _("You cannot take it, since it would leave no Speed.")
        case Obstacle.POWER:
            return _("You cannot take it, since it would leave no Power.")
        case Obstacle.HEALTH:
            return _("You cannot take it, since it would leave no Health.")
        case Obstacle.LUCK:
            return _("You cannot take it, since %(most)s dice is the limit.") % {"most": MOST_LUCK}
