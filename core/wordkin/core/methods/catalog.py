"""The methods by name."""

from wordkin.core.methods.adaptive.method import Adaptive
from wordkin.core.methods.baselines import Dice, Edit, Lcsr
from wordkin.core.methods.guy.method import Guy
from wordkin.core.methods.kondrak.method import Kondrak
from wordkin.core.methods.kondrak.parts import Aline, Correspondences
from wordkin.core.methods.method import Method
from wordkin.core.methods.settings import MethodName

METHODS: dict[MethodName, Method] = {
    "adaptive": Adaptive(),
    "kondrak": Kondrak(),
    "guy": Guy(),
    "aline": Aline(),
    "correspondences": Correspondences(),
    "edit": Edit(),
    "lcsr": Lcsr(),
    "dice": Dice(),
}
