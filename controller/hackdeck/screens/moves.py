"""The menu behind `ok`: what can be done in the game now."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from hackdeck.rules.foresight import lead_of, objection, offers, opening_args
from hackdeck.rules.game import Action, Suggestion
from hackdeck.rules.refusal import SecretRefusal
from hackdeck.screens.form import Form, Values
from hackdeck.screens.menu import Menu
from hackdeck.screens.screen import Desk, Row
from hackdeck.table.forms import entries, to_send
from hackdeck.table.odds import public_chance


def verb_form(
    desk: Desk,
    verb: str,
    fixed: Mapping[str, str] = {},
    *,
    title: str = "",
    button: str = "Do it",
    settled: Sequence[str] = (),
    then: Callable[[], object] | None = None,
) -> Form:
    """The form for a verb, with the values that it had last time, where those are still legal."""
    table, scene = desk.table, desk.table.scene()
    action, note = table.play.verbs[verb], f"form {table.game} {verb}"
    last = {k: v for k, v in table.shelf.note(note, Values, {}).items() if k not in settled}
    fields = action.fields.values()
    form = entries(scene, fields, {**fixed, **last})
    why = objection(scene, action, to_send(form, {e.name: e.value for e in form})) if last else None
    if why and not isinstance(why, SecretRefusal):
        form = entries(scene, fields, fixed)

    def send(args: Values) -> None:
        kept = {e.name: screen.values[e.name] for e in screen.visible() if not e.more}
        if desk.do(verb, args):
            desk.home()
            # Or the next form would open on a secret.
            if kept and "yes" not in (args.get("secret"), args.get("hidden")):
                table.shelf.keep(note, kept)
            if then:
                then()

    screen = Form(desk, title or action.label, form, send, button, (*settled, "name"))
    return screen


def action_row(desk: Desk, action: Action, label: str, args: Mapping[str, str]) -> Row:
    """`go` does it at once. `ok` opens its form, if it has any field to ask about."""
    lead = lead_of(action)
    settled = [lead.name] if lead else []
    form = cache(lambda: verb_form(desk, action.name, args, title=label, settled=settled))

    def hint() -> Sequence[tuple[str, str]]:
        if summary := form().summary():
            return (("OK", "edit"), ("GO", summary))
        return (("GO", "do it"), ("OK", "options") if len(form().rows) > 1 else ("BACK", "leave"))

    def ok() -> None:
        if len(form().rows) > 1:
            desk.open(form())
        else:
            form().submit()

    odds = cache(partial(_odds, desk, action, form))
    return Row(label, ok, go=lambda: form().submit(), hint=hint, odds=odds)


def _odds(desk: Desk, action: Action, form: Callable[[], Form]) -> str:
    if not (desk.table.settings.odds and action.decides):
        return ""
    args = to_send(form().entries, form().values)
    return percent(public_chance(desk.table.scene(), action, args))


def percent(chance: float | None) -> str:
    if chance is None:
        return ""
    return f"{min(max(round(chance * 100), chance > 0), 99 + (chance > 1 - 1e-9)):d}%"


def option_rows(desk: Desk, action: Action) -> Iterator[Row]:
    scene, lead = desk.table.scene(), lead_of(action)
    assert lead
    labels = lead.kind.options(scene)
    for args in offers(scene, action):
        yield action_row(desk, action, labels[args[lead.name]], args)


def _start_label(desk: Desk, action: Action) -> str:
    """The option at which the action's first field starts, if it names one."""
    lead = lead_of(action)
    assert lead
    return lead.kind.options(desk.table.scene()).get(str(lead.kind.hints.get("start")), "")


def _likeliest(desk: Desk, action: Action) -> Row:
    start = _start_label(desk, action)
    named = (row for row in option_rows(desk, action) if start in ("", row.label))
    return next(named, None) or next(option_rows(desk, action))


def open_options(desk: Desk, action: Action) -> None:
    rows = partial(option_rows, desk, action)
    desk.open(Menu(desk, action.label, rows, _start_label(desk, action)))


def _open_prompt(desk: Desk, action: Action, title: str) -> None:
    """Options that follow a roll and may be declined, so `go` ends the turn."""
    end, hints = (
        partial(make, desk, Suggestion("", "end-turn")),
        (("OK", "choose"), ("GO", "end turn")),
    )

    def rows() -> Iterator[Row]:
        return (row._replace(go=end, hint=lambda: hints) for row in option_rows(desk, action))

    desk.open(Menu(desk, title, rows))


def _lead_row(desk: Desk, action: Action) -> Row:
    """`ok` lists the options. `go` takes the one that the game suggests, or else the likeliest."""
    move = desk.view.suggested

    @cache
    def quick() -> Row:
        if move and move.verb == action.name and not leaves_a_choice(desk, move):
            return Row(move.label, partial(make, desk, move))
        row = _likeliest(desk, action)
        return Row(row.label, row.go or row.ok)

    def hint() -> Sequence[tuple[str, str]]:
        return (("OK", "list"), ("GO", quick().label))

    return Row(action.label, partial(open_options, desk, action), "", lambda: quick().ok(), hint)


def action_rows(desk: Desk) -> Iterator[Row]:
    scene = desk.table.scene()
    for action in scene.game.actions:
        if (args := next(offers(scene, action), None)) is None:
            continue
        if lead_of(action):
            yield _lead_row(desk, action)
        else:
            yield action_row(desk, action, action.label, args)


def leaves_a_choice(desk: Desk, move: Suggestion) -> bool:
    lead = lead_of(desk.table.play.verbs[move.verb])
    return bool(lead and lead.name not in move.args)


def make(desk: Desk, move: Suggestion) -> None:
    """Make a move, with the remembered values for whatever it leaves unsaid."""
    action, scene = desk.table.play.verbs[move.verb], desk.table.scene()
    if move.prompt:
        _open_prompt(desk, action, move.label)
    elif leaves_a_choice(desk, move):
        open_options(desk, action)
    elif action in scene.game.actions:
        args = {**opening_args(scene, action), **move.args}
        verb_form(desk, move.verb, args, settled=list(move.args)).submit()
    elif desk.do(move.verb, move.args):
        desk.home()
