r"""One spelling for each formula: what only changes its look is dropped, and what remains is made regular.

Afterwards every argument and script is in braces, a letter with its font and accents is one token, as is an upright
word, and braces that group nothing are gone, as they are from the printed page.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from .characters import as_latex
from .errors import DEEPEST_NESTING, TOO_DEEP
from .symbols import (
    ACCENTS,
    ARROWS,
    CASES,
    CLOSER_OF,
    END,
    FONTS,
    GREEK,
    KEYWORDS,
    LETTERS,
    MATRIX,
    RELATIONS,
    SCRIPTS,
    SYNONYMS,
    commands,
    is_letter,
    upright,
)
from .tokens import (
    FAULT,
    NOTE,
    WORDS,
    Token,
    as_written,
    lex,
    placed,
    pop_argument,
    pop_optional,
    skip,
    spell,
    split_number,
    upcoming,
)

_SPACES = frozenset(("~", "\\ ", "\\\n", "\\\r", "\\\t", *commands(", ; : > ! enspace thinspace space xspace")))
_INVISIBLE = _SPACES | {
    *commands(
        "/ medspace thickspace negthinspace negmedspace negthickspace nobreak allowbreak displaybreak relax protect "
        "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qedhere qed hline strut "
        "mathstrut tiny scriptsize footnotesize small normalsize large Large LARGE huge boldmath pause it "
        "mathop mathrel mathbin mathord mathopen mathclose mathinner mathpunct mathnormal ensuremath boxed fbox smash "
        "mathclap mathllap mathrlap clap llap rlap cancel bcancel xcancel lefteqn shoveleft shoveright alert Aboxed"
    ),
}
_SIZES = frozenset((r"\middle", *(rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in " lrm")))
_LAYOUTS = frozenset(
    "equation align aligned alignat alignedat flalign split gather gathered multline multlined eqnarray displaymath "
    "math subequations dmath IEEEeqnarray array".split()
)
_MATRICES = frozenset(f"{fence}{size}matrix" for fence in ("", "p", "b", "B", "v", "V") for size in ("", "small"))
_SWITCHES = {r"\bf": r"\mathbf", r"\cal": r"\mathcal", r"\rm": r"\mathrm", r"\sf": r"\mathrm"}
_NEGATIONS = {"=": r"\ne", r"\in": r"\notin", "<": r"\nless", ">": r"\ngtr", r"\le": r"\nleq", r"\ge": r"\ngeq"}
#: Two tokens that are one symbol.
_JOINED = {
    (":", "="): ":=",
    ("=", ":"): "=:",
    (r"\perp", r"\perp"): r"\perp",
    **{(upright("arg"), upright(kind)): upright("arg" + kind) for kind in ("max", "min")},
}
_SECOND_HALVES = frozenset(second for _, second in _JOINED)
_PLAIN = frozenset("()[]+-<>,;!'&/*|") | LETTERS
_WORD = re.compile(r"[^\W\d_][\w.-]*")


def regular(tokens: list[Token]) -> list[Token]:
    setter = _Setter(tokens)
    found: list[Token] = []
    while setter.stack:
        if stray := setter.sequence(found, ""):
            found += placed([FAULT + "this } closes no {"], stray)
    return found


class _Setter:
    def __init__(self, tokens: list[Token]) -> None:
        self.stack = tokens[::-1]
        self.depth = 0
        self.environments: list[list[str]] = []
        """For each open environment, the tokens that its end stands for."""
        self.lefts: list[tuple[list[Token], int, str]] = []
        r"""For each open `\left`: the output, its position there, and its delimiter."""

    def sequence(self, out: list[Token], font: str) -> Token | None:
        """Set tokens up to a closing brace, and return that brace."""
        stack = self.stack
        while stack:
            token = stack.pop()
            if token[0] in _PLAIN and not font:
                out.append(token)
            elif token[0] == "}":
                return token
            else:
                self.item(token, out, font)
        return None

    def item(self, token: Token, out: list[Token], font: str) -> None:
        text = token[0]
        if text in SYNONYMS:
            text = SYNONYMS[text]
            token = (text, *token[1:])
        if handler := _HANDLERS.get(text):
            if self.depth > DEEPEST_NESTING + 1:
                self.stack.append(token)
                pop_argument(self.stack)
                out += placed([FAULT + TOO_DEEP], token)
                return
            self.depth += 1
            handler(self, token, out, font)
            self.depth -= 1
        elif text in _INVISIBLE:
            pass
        elif font and (text in LETTERS or text in ("0", "1")):
            out.append((_in_font(text, font), *token[1:]))
        elif text in _SECOND_HALVES and out and (joined := _JOINED.get((out[-1][0], text))):
            out[-1] = (joined, out[-1][1], *token[2:])
        elif not text.isascii() and not text.startswith(FAULT) and (latex := as_latex(text)) not in (None, text):
            self.stack += placed((part[0] for part in reversed(lex(latex or ""))), token)
            self.item(self.stack.pop(), out, font)
        elif len(text) > 1 and text.isalpha():
            out += placed([upright(text)], token)
        else:
            out.append(token)

    def argument(self, owner: Token, font: str) -> list[Token]:
        """The next argument, between braces."""
        stack = self.stack
        while stack and stack[-1][0] in _SPACES:
            stack.pop()
        if not stack or stack[-1][0] in ("}", "&", "\\\\"):
            return placed([f"{FAULT}{owner[0]} lacks its argument"], owner)
        split_number(stack)
        first = stack.pop()
        out = [("{", *first[1:])]
        if first[0] == "{":
            if last := self.sequence(out, font):
                out.append(last)
            else:
                out[:1] = placed([FAULT + "this { is never closed"], first)
        else:
            self.item(first, out, font)
            out.append(("}", *out[-1][1:]))
        return out

    def contents(self, owner: Token, font: str) -> list[Token]:
        found = self.argument(owner, font)
        return found[1:-1] if found[0][0] == "{" else found

    def place(self, inside: list[Token], token: Token, out: list[Token]) -> None:
        """Keep braces only where they say what a script or a fraction bar applies to."""
        if len(inside) > 1 and (
            (upcoming(self.stack) in SCRIPTS and not _awaits_script(inside))
            or any(part[0] in (r"\over", r"\choose") for part in inside)
        ):
            inside = [("{", *token[1:]), *inside, ("}", *inside[-1][1:])]
        out += inside

    def group(self, token: Token, out: list[Token], font: str) -> None:
        self.stack.append(token)
        self.place(self.contents(token, font), token, out)

    def script(self, token: Token, out: list[Token], font: str) -> None:
        found = self.argument(token, "")
        while token[0] == "^" and len(found) > 2 and found[1][0] in (r"\prime", "'"):
            out += placed("'", found.pop(1))
        if len(found) != 2:
            out.append(token)
            out += found

    def fraction(self, token: Token, out: list[Token], font: str) -> None:
        out.append(token)
        out += self.argument(token, font)
        out += self.argument(token, font)

    def root(self, token: Token, out: list[Token], font: str) -> None:
        if upcoming(self.stack) == "(":
            out += placed([r"\surd"], token)
            return
        out.append(token)
        if degree := pop_optional(self.stack):
            self.push_group(degree, token)
            out += [*placed("[", token), *self.contents(token, ""), *placed("]", token)]
        out += self.argument(token, font)

    def brace(self, token: Token, out: list[Token], font: str) -> None:
        out += [token, *self.argument(token, font)]

    def push_group(self, inside: list[Token], token: Token) -> None:
        self.stack += [*placed("}", token), *reversed(inside), *placed("{", token)]

    def font(self, token: Token, out: list[Token], font: str) -> None:
        inside = self.contents(token, FONTS[token[0]])
        prefix = FONTS[token[0]] + "{"
        if prefix == r"\mathcal{" and len(inside) > 1 and all(part[0].startswith(prefix) for part in inside):
            inside = [(prefix + "".join(part[0][len(prefix) : -1] for part in inside) + "}", *inside[-1][1:])]
        if inside:
            inside[0] = (inside[0][0], token[1], *inside[0][2:])
        self.place(inside, token, out)

    def switch(self, token: Token, out: list[Token], font: str) -> None:
        rest = []
        while upcoming(self.stack) not in ("", "{", "}", "&", "\\\\", "(", "_", "^"):
            rest.append(self.stack.pop())
        self.push_group(rest, token)
        self.stack += placed([_SWITCHES[token[0]]], token)

    def accent(self, token: Token, out: list[Token], font: str) -> None:
        r"""`\hat{x_i}` is `\hat{x}_i` and `\hat{x^2}` is `\hat{x}^2`, but a bar is over all of a square."""
        accent = ACCENTS[token[0]]
        found = self.argument(token, font)
        texts = [part[0] for part in found[1:-1]]
        scripts = texts[1:2] in (["_"], ["^"]) and texts[-1] == "}" and texts.count("}") == 1
        if texts and is_letter(texts[0]) and (len(texts) == 1 or (scripts and (accent, texts[1]) != (r"\bar", "^"))):
            self.place([(f"{accent}{{{texts[0]}}}", token[1], found[-1][2], token[3]), *found[2:-1]], token, out)
        else:
            out += [(accent, *token[1:]), *found]

    def text(self, token: Token, out: list[Token], font: str) -> None:
        r"""An upright word is a name. Prose is kept as one token, apart from the `$…$` in it."""
        skip(self.stack, "*")
        inside = pop_argument(self.stack)
        whole = (token[0], token[1], max(token[2], inside[-1][2] if inside else 0), token[3])
        prose = not token[0].startswith((r"\math", r"\operatorname"))
        if prose and (dollar := next((at for at, part in enumerate(inside) if part[0] == "$"), None)) is not None:
            end = next((at for at in range(dollar + 1, len(inside)) if inside[at][0] == "$"), len(inside))
            if rest := inside[end + 1 :]:
                self.push_group(rest, rest[0])
                self.stack += placed([token[0]], rest[0])
            self.stack += reversed(inside[dollar + 1 : end])
            inside = inside[:dollar]
        words = _prose(inside)
        word = words if prose else words.replace(" ", "")
        if word in ("", ".", ",", ";"):
            out += placed(word, whole)
        elif word in ("dx", "dy", "dz", "dt", "du"):
            out += placed([upright("d"), word[1]], whole)
        elif _WORD.fullmatch(word) and words.split()[0].lower() not in KEYWORDS:
            bold = token[0] == r"\textbf" and len(word) == 1
            self.item((_in_font(word, r"\mathbf") if bold else upright(word), *whole[1:]), out, "")
        elif prose or words.split()[0].lower() in KEYWORDS:
            out += placed([WORDS + words], whole)
        else:
            self.push_group(inside, token)

    def stacked(self, token: Token, out: list[Token], font: str) -> None:
        """What is set over or under a relation is a remark; on anything else it is a script."""
        remark = pop_argument(self.stack)
        base = self.contents(token, font)
        if len(base) == 1 and (base[0][0] in RELATIONS or base[0][0] in ARROWS):
            words = _prose(remark)
            meaning = (base[0][0], re.sub(r"[\W_]", "", words.replace("\\mathrm", "").replace("\\rm", "")).lower())
            out += placed([_REMARKED.get(meaning, base[0][0]), f"{NOTE}over {words}"], token)
        else:
            out += base
            self.push_group(remark, token)
            self.stack += placed("_" if token[0] == r"\underset" else "^", token)

    def negation(self, token: Token, out: list[Token], font: str) -> None:
        text = SYNONYMS.get(upcoming(self.stack), upcoming(self.stack))
        out += placed([_NEGATIONS[text]], self.stack.pop()) if text in _NEGATIONS else [token]

    def note(self, token: Token, out: list[Token], font: str) -> None:
        skip(self.stack, "*")
        kind = "label" if token[0] in (r"\label", r"\tag") else "reference"
        out += placed([f"{NOTE}{kind} {as_written(pop_argument(self.stack))}"], token)

    def unseen(self, token: Token, out: list[Token], font: str) -> None:
        """Drop a command with its first argument."""
        skip(self.stack, "*")
        pop_optional(self.stack)
        pop_argument(self.stack)

    def kern(self, token: Token, out: list[Token], font: str) -> None:
        skip(self.stack, "-")
        del self.stack[-3:]

    def row(self, token: Token, out: list[Token], font: str) -> None:
        ahead = "".join(part[0] for part in self.stack[:-8:-1])
        if re.match(r"\*?\[-?[\d.]+(pt|mm|cm|em|ex|in|\\[a-z]+)\]", ahead):
            skip(self.stack, "*")
            pop_optional(self.stack)
        out.append(token)

    def size(self, token: Token, out: list[Token], font: str) -> None:
        skip(self.stack, ".")

    def delimiter(self) -> str:
        text = upcoming(self.stack)
        if text[:1] == ".":
            _, start, end, _ = self.stack.pop()
            self.stack += [(text[1:], start + 1, end, False)] if text[1:] else []
            return "."
        if text in ("<", ">"):
            self.stack += placed([r"\langle" if text == "<" else r"\rangle"], self.stack.pop())
        return SYNONYMS.get(text, text)

    def left(self, token: Token, out: list[Token], font: str) -> None:
        self.lefts.append((out, len(out), self.delimiter()))

    def right(self, token: Token, out: list[Token], font: str) -> None:
        r"""A pair of sized bars is a pair of brackets, and `\left. … \right|` shows what is evaluated."""
        closer = self.delimiter()
        owner, at, opener = self.lefts.pop() if self.lefts else (None, 0, "")
        if owner is not out or at >= len(out):
            return
        if opener == closer and closer in ("|", r"\|") and out[at][0] == opener:
            out[at] = (r"\lvert" if closer == "|" else r"\lVert", *out[at][1:])
            out += placed([CLOSER_OF[out[at][0]]], self.stack.pop())
        elif opener == "." and closer in ("|", "]") and len(self.stack) > 1 and self.stack[-2][0] in ("_", "^"):
            if closer == "|" or not any(part[0] == "\\\\" for part in out):
                out.insert(at, ("{", *out[at][1:]))
                out += placed(["}", r"\at"], self.stack.pop())
        elif closer == r"\}" and out[at][0] == CASES:
            self.stack.pop()

    def begin(self, token: Token, out: list[Token], font: str) -> None:
        name = as_written(pop_argument(self.stack)).rstrip("*")
        if name in ("array", "subarray", "alignat", "alignedat", "IEEEeqnarray"):
            pop_optional(self.stack)
            pop_argument(self.stack)
        elif name in _LAYOUTS and as_written(self.stack[:-4:-1]) in ("[t]", "[b]", "[c]"):
            pop_optional(self.stack)
        before = out[-1][0] if out else ""
        opening: list[str] = []
        if before == r"\{" and (name in _LAYOUTS or name == "matrix"):
            token, opening = out.pop(), [CASES]
        elif name in ("cases", "dcases"):
            opening = [CASES]
        elif name in _MATRICES or (name == "array" and before in ("(", "[", "|", r"\|")):
            opening = [{"v": r"\lvert", "V": r"\lVert"}[name[0]], MATRIX] if name[0] in "vV" else [MATRIX]
        elif name not in _LAYOUTS and name != "subarray":
            out += placed([f"{FAULT}the environment {name} is unknown"], token)
        out += placed(opening, token)
        self.environments.append([CLOSER_OF[text] for text in reversed(opening)])

    def end(self, token: Token, out: list[Token], font: str) -> None:
        name = pop_argument(self.stack)
        whole = (token[0], token[1], max(token[2], name[-1][2] + 1 if name else 0), False)
        out += placed(self.environments.pop() if self.environments else [END], whole)

    def substack(self, token: Token, out: list[Token], font: str) -> None:
        out += [(",", *part[1:]) if part[0] == "\\\\" else part for part in self.contents(token, font)]


#: Relations that a remark over them turns into others.
_REMARKED = {
    **{("=", word): ":=" for word in ("def", "defn", "delta", "triangle")},
    ("=", "c"): r"\uptoconstant",
    (r"\sim", "iid"): r"\iid",
    (r"\sim", "argmax"): r"\samemaximiser",
}
_TEXTS = commands(
    "text textrm textit textbf textsf texttt textsc textnormal textup emph mbox hbox intertext shortintertext "
    "mathrm mathit mathsf mathtt operatorname"
)
_HANDLERS: dict[str, Callable[[_Setter, Token, list[Token], str], None]] = {
    "{": _Setter.group,
    "\\\\": _Setter.row,
    r"\sqrt": _Setter.root,
    r"\not": _Setter.negation,
    r"\left": _Setter.left,
    r"\mleft": _Setter.left,
    r"\right": _Setter.right,
    r"\mright": _Setter.right,
    r"\begin": _Setter.begin,
    r"\end": _Setter.end,
    r"\substack": _Setter.substack,
    **dict.fromkeys("^_", _Setter.script),
    **dict.fromkeys(commands("frac binom"), _Setter.fraction),
    **dict.fromkeys(commands("underbrace overbrace pmod"), _Setter.brace),
    **dict.fromkeys(commands("overset underset stackrel"), _Setter.stacked),
    **dict.fromkeys(commands("label tag eqref ref cref"), _Setter.note),
    **dict.fromkeys(commands("kern mkern hskip mskip"), _Setter.kern),
    **dict.fromkeys(
        commands("hspace vspace mspace phantom hphantom vphantom color textcolor colorbox cancelto footnote"),
        _Setter.unseen,
    ),
    **dict.fromkeys((size.strip() for size in _SIZES), _Setter.size),
    **dict.fromkeys(FONTS, _Setter.font),
    **dict.fromkeys(_SWITCHES, _Setter.switch),
    **dict.fromkeys(ACCENTS, _Setter.accent),
    **dict.fromkeys(_TEXTS, _Setter.text),
}


def _in_font(letter: str, font: str) -> str:
    return (r"\boldsymbol" if font == r"\mathbf" and letter in GREEK else font) + f"{{{letter}}}"


def _awaits_script(inside: list[Token]) -> bool:
    """Whether a group ends in a bracket that it did not open, which is then what carries the script."""
    texts = [token[0] for token in inside]
    return texts.count(")") > texts.count("(") or texts.count("]") > texts.count("[")


def _prose(tokens: list[Token]) -> str:
    """The words, without the commands that style or space them."""
    stack = tokens[::-1]
    parts = []
    while stack:
        text, _, _, spaced = token = stack.pop()
        parts.append(" " if spaced else "")
        if text in (r"\eqref", r"\ref", r"\cref"):
            parts.append(rf"\eqref{{{as_written(pop_argument(stack))}}}")
        elif _HANDLERS.get(text) is _Setter.unseen:
            pop_argument(stack)
        elif text in _SPACES or text in (r"\quad", r"\qquad"):
            parts.append(" ")
        elif text not in _INVISIBLE and text not in _TEXTS and text not in ("{", "}"):
            parts.append(token[0])
    return " ".join(spell(filter(None, parts)).split())
