"""A project of several modules that changes at random, as under a user's hands.

Declarations call those before them, in their own module or an earlier one. A change may leave
users of a name behind, so some states have errors, and `undo` then goes back to a sound one.
"""

import copy
import random
import shutil
from dataclasses import dataclass, field

# Each kind of declaration: its text, and how an expression gets a number from it.
KINDS = {
    "function": ("{pub}fn {name}(n: Int) -> Int = n + {body}", "{path}{name}(2)"),
    "branch": (
        "{pub}fn {name}(n: Int) -> Int = if n > 1 {{ {body} }} else {{ 0 }}",
        "{path}{name}(2)",
    ),
    "closure": (
        "{pub}fn {name}(n: Int) -> Int = fold([1, 2], n, (a, b) => a + b + {body})",
        "{path}{name}(3)",
    ),
    "place": ("{pub}fn {name}() -> Int = loc.line(loc.here()) + {body}", "{path}{name}()"),
    "block": ("{pub}fn {name}() -> Int = comptime {{ {body} }}", "{path}{name}()"),
    "constant": ("{pub}const {name}: Int = {body}", "{path}{name}"),
    "list": ("{pub}const {name}: List[Int] = [1, {body}]", "({path}{name} ++ [3])[1]"),
    "type": ("{pub}type {name} = {{ n: Int }}", 'len("${{{path}{name} {{ n: 1 }}}}")'),
}
IMPL = 'impl Show[{name}] {{ fn show(x: {name}) -> String = "${{x.n + {body}}}" }}'
# The last two parse, and fail only in a constant.
MISTAKES = ["(", "1 +", '"text"', "nothing", "0 }\n}", "1 / (1 - 1)", "[1][5]"]


@dataclass
class Declaration:
    kind: str
    name: str
    number: int
    # Pairs of a module's name and a declaration's, with its kind.
    uses: list = field(default_factory=list)
    is_public: bool = True
    has_impl: bool = True
    mistake: str = ""
    lines_above: int = 0

    def text(self, home):
        terms = [
            KINDS[kind][1].format(path="" if module == home else f"{module}.", name=name)
            for module, name, kind in self.uses
        ]
        body = " + ".join([str(self.number), *terms, *([self.mistake] if self.mistake else [])])
        templates = [KINDS[self.kind][0]] + (
            [IMPL] if self.kind == "type" and self.has_impl else []
        )
        return "## More.\n" * self.lines_above + "\n".join(templates).format(
            pub="pub " if self.is_public else "", name=self.name, body=f"({body}) % 1000"
        )


class Project:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.count = 0
        # By name, each after those that it may import.
        self.modules = {}
        self.sound = []
        for _ in range(6):
            self.add_module()
        self.write()

    def new_name(self, kind):
        self.count += 1
        prefix = {"constant": "K_", "list": "L_", "type": "Ty", "module": "m"}.get(kind, "f")
        return f"{prefix}{self.count}"

    def pick(self):
        module = self.random.choice([name for name, items in self.modules.items() if items])
        return module, self.random.choice(self.modules[module])

    def choose_uses(self, home, user):
        seen = []
        for module, declarations in self.modules.items():
            for declaration in declarations:
                if declaration is user:
                    user.uses = self.random.sample(seen, min(len(seen), self.random.randint(0, 2)))
                    return
                if declaration.is_public or module == home:
                    seen.append((module, declaration.name, declaration.kind))

    def change_uses(self, change):
        """Most often follows a change through. `change` gives a use anew, or None to drop it."""
        if self.random.random() < 0.7:
            for declarations in self.modules.values():
                for user in declarations:
                    user.uses = [use for use in (change(*use) for use in user.uses) if use]

    def add_module(self):
        name = self.new_name("module")
        self.modules[name] = []
        for _ in range(4):
            self.add_declaration(name)

    def add_declaration(self, module=None):
        module = module or self.random.choice(list(self.modules))
        kind = self.random.choice(list(KINDS))
        is_public = kind == "type" or self.random.random() < 0.8
        added = Declaration(kind, self.new_name(kind), 1, is_public=is_public)
        self.modules[module].insert(self.random.randint(0, len(self.modules[module])), added)
        self.choose_uses(module, added)

    def edit_number(self):
        self.pick()[1].number = self.random.randint(1, 99)

    def edit_uses(self):
        self.choose_uses(*self.pick())

    def move_lines(self):
        self.pick()[1].lines_above = self.random.randint(0, 3)

    def toggle_public(self):
        _, declaration = self.pick()
        declaration.is_public = not declaration.is_public

    def toggle_impl(self):
        for declaration in self.modules[self.pick()[0]]:
            declaration.has_impl = not declaration.has_impl

    def make_mistake(self):
        self.pick()[1].mistake = self.random.choice(MISTAKES)

    def mend_mistake(self):
        wrong = [item for items in self.modules.values() for item in items if item.mistake]
        if wrong:
            self.random.choice(wrong).mistake = ""

    def rename_declaration(self):
        _, declaration = self.pick()
        old, new = declaration.name, self.new_name(declaration.kind)
        declaration.name = new
        self.change_uses(lambda module, name, kind: (module, new if name == old else name, kind))

    def move_declaration(self):
        module, declaration = self.pick()
        self.modules[module].remove(declaration)
        declaration.uses = []
        first = next(iter(self.modules))
        self.modules[first].insert(0, declaration)
        self.change_uses(lambda *use: (first, *use[1:]) if use[1] == declaration.name else use)

    def remove_declaration(self):
        module, declaration = self.pick()
        if len(self.modules[module]) > 1:
            self.modules[module].remove(declaration)
            self.change_uses(lambda *use: None if use[1] == declaration.name else use)

    def rename_module(self):
        old, new = self.pick()[0], self.new_name("module")
        self.modules = {new if name == old else name: items for name, items in self.modules.items()}
        self.change_uses(lambda module, *rest: (new if module == old else module, *rest))

    def remove_module(self):
        if len(self.modules) > 4:
            old = self.pick()[0]
            del self.modules[old]
            self.change_uses(lambda *use: None if use[0] == old else use)

    def undo(self):
        self.modules = copy.deepcopy(self.random.choice(self.sound[-3:]))

    def change(self, is_sound):
        """Makes one or more changes to a project that has or has not errors, and names them."""
        if is_sound:
            self.sound.append(copy.deepcopy(self.modules))
        edits = [self.edit_number, self.edit_uses, self.move_lines] * 3
        edits += [self.add_module, self.add_declaration, self.toggle_public, self.toggle_impl]
        edits += [self.rename_declaration, self.move_declaration, self.remove_declaration]
        edits += [self.rename_module, self.remove_module, self.make_mistake, self.make_mistake]
        chosen = self.random.choices(edits, k=self.random.choice([1, 1, 1, 2, 5]))
        if self.random.random() < (0.05 if is_sound else 0.5):
            chosen = [self.undo if self.random.random() < 0.7 else self.mend_mistake]
        for edit in chosen:
            edit()
        self.write()
        return [edit.__name__ for edit in chosen]

    def write(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        (self.folder / "src").mkdir(parents=True)
        last = list(self.modules)[-1]
        uses = [(last, item.name, item.kind) for item in self.modules[last] if item.is_public]
        for module, declarations in {
            **self.modules,
            "main": [Declaration("function", "total", 0, uses)],
        }.items():
            text = "".join(declaration.text(module) + "\n\n" for declaration in declarations)
            paths = ["std/loc"] if "loc." in text else []
            paths += sorted(
                {use[0] for item in declarations for use in item.uses if f"{use[0]}." in text}
            )
            if module == "main":
                text += 'pub fn main() -> Unit !io = println("${total(0)}")\n'
            head = "".join(f"use {path}\n" for path in paths)
            (self.folder / f"src/{module}.dawn").write_text(f"{head}\n{text}")
