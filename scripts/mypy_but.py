"""A mypy plugin that gives `Frozen.but` each model's own fields as its keyword arguments."""

from __future__ import annotations

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr
from mypy.plugin import MethodSigContext, Plugin
from mypy.subtypes import find_member
from mypy.types import FunctionLike, Instance, TypeVarType, get_proper_type
from pydantic.mypy import METADATA_KEY


def _signature(call: MethodSigContext) -> FunctionLike:
    model = get_proper_type(call.type.upper_bound if isinstance(call.type, TypeVarType) else call.type)
    if not isinstance(model, Instance) or not model.type.has_base("rules.game.Frozen"):
        return call.default_signature
    if isinstance(call.context, CallExpr) and ARG_STAR2 in call.context.arg_kinds:
        return call.default_signature  # Computed names are checked when the call is made.
    names = model.type.metadata[METADATA_KEY]["fields"]
    fields = {name: find_member(name, model, model) for name in names}
    return call.default_signature.copy_modified(
        arg_names=list(fields), arg_types=list(fields.values()), arg_kinds=[ARG_NAMED_OPT] * len(fields)
    )


class But(Plugin):
    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _signature if fullname.endswith(".but") else None


def plugin(version: str) -> type[Plugin]:
    return But
