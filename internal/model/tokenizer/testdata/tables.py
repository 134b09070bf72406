"""Writes the tokenizer's tables of characters, by asking the reference. See README.md."""

import struct
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from tokenizers import AddedToken, Regex, Tokenizer, models
from tokenizers import normalizers as norm
from tokenizers import pre_tokenizers as pre

PACKAGE = Path(__file__).parent.parent
PLANES = [range(0xD800), range(0xE000, 0x40000), range(0xE0000, 0x110000)]  # the rest is empty
CHARS = [chr(point) for plane in PLANES for point in plane]
ACUTE, JOINER, KA, VIRAMA = "\u0301", "\u200d", "\u0915", "\u094d"


def where(test: Callable[[str], bool]) -> Iterable[str]:
    return filter(test, CHARS)


def charsmap(rules: dict[str, str]) -> bytes:
    """Compiles rules to SentencePiece's double array, giving each node a block of its own."""
    keys = {key.encode(): value.encode() for key, value in rules.items()}
    prefixes = sorted({key[:size] for key in keys for size in range(len(key) + 1)})
    blocks = {prefix: 256 * (i + 1) for i, prefix in enumerate(prefixes)}
    units, texts = [0] * 256 * (len(blocks) + 1), b""
    for prefix, block in blocks.items():
        label = prefix[-1] if prefix else 0
        at = blocks[prefix[:-1]] ^ label if prefix else 0
        units[at] = (at ^ block) << 10 | (prefix in keys) << 8 | label
        if prefix in keys:
            units[block] = 1 << 31 | len(texts)
            texts += keys[prefix] + b"\0"
    return struct.pack(f"<{len(units) + 1}I", 4 * len(units), *units) + texts


def cluster_sets() -> list[Iterable[str]]:
    """Precompiled swallows the rest of a short cluster that starts with a rule, which shows its ends."""
    apply = norm.Precompiled(charsmap(dict.fromkeys(["a", "©", KA, ACUTE], "!"))).normalize_str

    def joins(left: str, right: str) -> bool:
        return bool(apply(left + right + ACUTE) == apply(left + right) + "!")

    extenders = [c for c in CHARS if apply("a" + c) == "!"]
    prefixes = set(where(lambda c: joins(c, "a")))
    return [
        where(lambda c: c != ACUTE and apply(c + ACUTE * 2) == c + "!"),
        extenders,
        prefixes,
        where(lambda c: joins(c + JOINER, "©")),
        [c for c in extenders if joins("©" + c + JOINER, "©")],
        where(lambda c: joins(c + VIRAMA, KA)),
        where(lambda c: c not in prefixes and joins(KA + c, KA)),
        [c for c in extenders if joins(KA + VIRAMA + c, KA)],
    ]


def class_table() -> str:
    """Asks the reference about every character. The bits are in the order of class.go."""
    nfd, nfkd = norm.NFD().normalize_str, norm.NFKD().normalize_str
    strip_accents = norm.StripAccents().normalize_str
    plain = {"handle_chinese_chars": False, "lowercase": False}
    bert_accents = norm.BertNormalizer(clean_text=False, strip_accents=True, **plain).normalize_str
    bert_clean = norm.BertNormalizer(clean_text=True, strip_accents=False, **plain).normalize_str
    bert_words = pre.BertPreTokenizer().pre_tokenize_str

    def matching(pattern: str) -> list[str]:
        step = pre.Split(Regex(pattern), "removed", invert=True)
        return [piece for piece, _ in step.pre_tokenize_str("".join(CHARS))]

    digits = pre.Digits(individual_digits=True)
    words = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
    words.add_tokens([AddedToken("solo", single_word=True)])
    sets = [
        *map(matching, [r"[\p{Lu}\p{Lt}]", r"\p{Ll}", r"[\p{Lm}\p{Lo}]", r"\p{M}", r"\p{N}", r"\s"]),
        *map(matching, [r"[\p{P}\p{S}]", r"[^\p{L}\p{M}\p{N}\s\p{P}\p{S}]"]),
        where(lambda c: len(digits.pre_tokenize_str(c + "a")) == 2),
        where(lambda c: 1 not in words.encode("solo" + c).ids),
        where(lambda c: nfd(c) != c),
        # U+0345 has the highest combining class, so a mark lets U+0334 move ahead of it.
        where(lambda c: nfd(c) == c and nfd(f"\u0345{c}\u0334")[0] != "\u0345"),
        where(lambda c: nfkd(c) != c),
        where(lambda c: not strip_accents(c)),
        where(lambda c: nfd(c) == c and not bert_accents(c)),
        where(lambda c: not bert_clean(c)),
        where(lambda c: len(bert_words(f"a{c}a")) == 3),
        *cluster_sets(),
    ]
    bits: dict[int, int] = {}
    for bit, members in enumerate(sets):
        for char in members:
            bits[ord(char)] = bits.get(ord(char), 0) | 1 << bit
    table = [bits.get(point, 1 << 7) for point in range(sys.maxunicode + 1)]
    return "".join(f"{i:x} {c:x}\n" for i, c in enumerate(table) if i == 0 or c != table[i - 1])


def lowercase_table() -> str:
    lower = norm.Lowercase().normalize_str
    changed = where(lambda c: lower(c) != c)
    return "".join(" ".join(f"{ord(part):x}" for part in c + lower(c)) + "\n" for c in changed)


def main() -> None:
    (PACKAGE / "classes.txt").write_text(class_table(), "ascii")
    (PACKAGE / "lowercase.txt").write_text(lowercase_table(), "ascii")


if __name__ == "__main__":
    main()
