"""Writes the fixtures of the families that embed and rerank. See README.md."""

import json
import random
from typing import Any

from generate import ADDED, HERE, encodings, shared_texts, write
from tokenizers import Regex, Tokenizer, models, processors
from tokenizers import normalizers as norm
from tokenizers import pre_tokenizers as pre

SPECIALS = ["<unk>", "<s>", "</s>"]
QUERY = "When did the café's tide come in? "
SAMPLES = [
    "İstanbul ΟΔΥΣΣΕΥΣ STRAẞE Ǆ \u1c89\ua7cb\U00010d50 Ångström naïve ệ \u1e9b\u0323 \u0903\u20dd",
    "ﬁne ＡＢＣ ｶﾞｷﾞ ㍿ ㌀ ™ ① x² ¨ … \u2002\u202f\u200e \u3131\u314f \U0001d400 ﷺ",
    "``so'' ##ing a##b $5+3^2 ¿qué? «oui» a—b \u2e43\u2e4f_x \u203f \U000f0000\u180e\x0b\x0c\x85",
    "\u33ff\u3400\u4dbf\u4dc0\u9fff\uf900\U00020000\U0002a6e0\U0002b81f\U0002b820\U0002b920\U0002fa1f",
    "<unk><unk> <un \U00013000\U00013001x\U00013002 <0x41> 000000 ...... aaaaaaa   \n\n\t ",
]


def own_texts() -> list[str]:
    rng = random.Random(3)
    joins = ["".join(rng.choices("".join(SAMPLES), k=rng.randint(1, 30))) for _ in range(100)]
    return ["", *SAMPLES, "a" * 100, "a" * 101, "é" * 100, "я" * 100, "я" * 101, *joins]


def scraps(normalizer: Any, texts: list[str]) -> list[str]:
    """Picks tokens from unsplit text, to expose a wrong split, and leaves some characters unknown."""
    rng = random.Random(4)
    corpus = normalizer.normalize_str(" ".join(text[:120] for text in texts))
    found = {char for char in sorted(set(corpus)) if char in "aeя " or rng.random() < 0.93}
    for _ in range(1200):
        start = rng.randrange(len(corpus))
        found.add(corpus[start : start + rng.randint(2, 6)])
    return sorted(found - set(SPECIALS))


def assemble(model: Any, normalizer: Any, pre_tokenizer: Any, post_processor: Any) -> Any:
    tokenizer = Tokenizer(model)
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, pre_tokenizer
    tokenizer.post_processor = post_processor
    tokenizer.add_special_tokens(["<s>", "</s>"])
    tokenizer.add_tokens(ADDED)
    return tokenizer


def template(single: str, pair: str) -> Any:
    return processors.TemplateProcessing(single=single, pair=pair, special_tokens=[("<s>", 1), ("</s>", 2)])


def word_piece_families(texts: list[str]) -> dict[str, Any]:
    def family(normalizer: Any, pre_tokenizer: Any, post_processor: Any, prefix: str = "##") -> Any:
        found = scraps(normalizer, texts)
        tokens = dict.fromkeys([*SPECIALS, *found, *(prefix + scrap for scrap in found)])
        vocab = {token: i for i, token in enumerate(tokens)}
        model = models.WordPiece(vocab, unk_token="<unk>", continuing_subword_prefix=prefix)
        return assemble(model, normalizer, pre_tokenizer, post_processor)

    words, ends = pre.BertPreTokenizer(), (("</s>", 2), ("<s>", 1))
    bert = template("<s> $A </s>", "<s> $A </s> $B:1 </s>:1")
    accented = norm.BertNormalizer(clean_text=False, handle_chinese_chars=False, strip_accents=False)
    steps = [norm.NFD(), norm.Lowercase(), norm.StripAccents(), norm.Replace(Regex(r"\s+"), " ")]
    return {
        "bert-uncased": family(norm.BertNormalizer(), words, bert),
        "bert-cased": family(norm.BertNormalizer(lowercase=False), words, processors.BertProcessing(*ends)),
        "bert-accented": family(accented, words, processors.RobertaProcessing(*ends)),
        "wordpiece": family(norm.Sequence(steps), pre.Whitespace(), processors.Sequence([bert]), prefix=""),
    }


def main() -> None:
    more = own_texts()
    texts = [*shared_texts(), *more]
    for name, built in word_piece_families(texts).items():
        file = json.loads(built.to_str())
        if name == "bert-cased":
            del file["model"]["type"]  # as in the published file
        tokenizer = Tokenizer.from_str(json.dumps(file))
        pairs = [len(tokenizer.encode(QUERY, text).ids) for text in more]
        fixture = {"tokenizer": file, "more_texts": more, "query": QUERY, "pair_counts": pairs}
        write(HERE / "families" / f"{name}.json.gz", fixture | encodings(tokenizer, texts))


if __name__ == "__main__":
    main()
