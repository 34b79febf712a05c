"""Derives texts from a grammar file.

A rule is a name and a colon, with one indented alternative to a line. `3* ` before an alternative triples its chance.
The first alternative must end the recursion. In an alternative:

    $rule           is a new derivation of that rule
    $rule=          is one derivation, the same wherever the alternative mentions it so
    @, @1, @2       are new names
    LEFT ==> RIGHT  is RIGHT, with LEFT put at the top of the text, as a declaration is
    ~               is nothing; it ends a rule's name
"""
import re
from pathlib import Path
from random import Random

Rules = dict[str, list[str]]

# After this many derivations, or at this depth, each rule takes its first alternative.
BUDGET, MAX_DEPTH = 60, 9


def read_rules(name: str) -> Rules:
    rules: Rules = {}
    for line in Path(__file__).with_name(name).read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        if not line.startswith(" "):
            name, _, words = line.partition(":")
            alternatives = rules[name] = words.split()
        elif weighted := re.match(r" +(\d+)\* (.*)", line):
            alternatives += [weighted[2]] * int(weighted[1])
        else:
            alternatives.append(line.strip())
    return rules


class Derivation:
    def __init__(self, rules: Rules, random: Random) -> None:
        self.rules, self.random = rules, random
        self.declarations: list[str] = []
        self.steps = self.names = 0

    def expand(self, rule: str, depth: int = 0) -> str:
        alternatives = self.rules[rule]
        if any("$" in alternative for alternative in alternatives):
            self.steps += 1
            if self.steps > BUDGET or depth > MAX_DEPTH:
                alternatives = alternatives[:1]
        known: dict[str, str] = {}

        def replace(mention: re.Match[str]) -> str:
            word = mention[0]
            if word.startswith("@") and word not in known:
                self.names += 1
                known[word] = f"n{self.names}"
            elif word.startswith("$") and (word not in known or not word.endswith("=")):
                known[word] = self.expand(word.strip("$="), depth + 1)
            return known.get(word, "")

        def fill(text: str) -> str:
            return re.sub(r"\$\w+=?|@\d?|~(?!\()", replace, text)

        declaration, _, use = self.random.choice(alternatives).rpartition("==>")
        if declaration:
            self.declarations.append(fill(declaration).strip())
        return fill(use).strip()


def derive(rules: Rules, start: str, random: Random) -> str:
    derivation = Derivation(rules, random)
    text = derivation.expand(start)
    return "\n".join([*derivation.declarations, text]) + "\n"
