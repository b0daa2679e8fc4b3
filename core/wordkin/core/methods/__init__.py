"""How evidence becomes a score. Each method is one module behind the interface in `base`."""

from wordkin.core.methods.adaptive import Adaptive
from wordkin.core.methods.base import Method
from wordkin.core.methods.guy import Guy
from wordkin.core.methods.kondrak import Kondrak
from wordkin.core.methods.single import Aline, Correspondences, Dice, Edit, Lcsr
from wordkin.core.models.settings import MethodName

METHODS: dict[MethodName, type[Method]] = {
    "adaptive": Adaptive,
    "kondrak": Kondrak,
    "guy": Guy,
    "aline": Aline,
    "correspondences": Correspondences,
    "edit": Edit,
    "lcsr": Lcsr,
    "dice": Dice,
}
