"""Writes the fixtures of the families that embed and rerank. See README.md."""

import json
import random
import struct
from typing import Any

from generate import ADDED, HERE, MARKER, encodings, shared_texts, write
from huggingface_hub import hf_hub_download
from tables import charsmap
from tokenizers import Regex, Tokenizer, models, processors
from tokenizers import normalizers as norm
from tokenizers import pre_tokenizers as pre

T5 = "google-t5/t5-small"
SPECIALS = ["<unk>", "<s>", "</s>"]
QUERY = "When did the café's tide come in? "
SAMPLES = [
    "İstanbul ΟΔΥΣΣΕΥΣ STRAẞE Ǆ \u1c89\ua7cb\U00010d50 Ångström naïve ệ \u1e9b\u0323 \u0903\u20dd",
    "ﬁne ＡＢＣ ｶﾞｷﾞ ㍿ ㌀ ™ ① x² ¨ … \u2002\u202f\u200e \u3131\u314f \U0001d400 ﷺ",
    "``so'' ##ing a##b $5+3^2 ¿qué? «oui» a—b \u2e43\u2e4f_x \u203f \U000f0000\u180e\x0b\x0c\x85",
    "\u33ff\u3400\u4dbf\u4dc0\u9fff\uf900\U00020000\U0002a6e0\U0002b81f\U0002b820\U0002b920\U0002fa1f",
    "<unk><unk> <un \U00013000\U00013001x\U00013002 <0x41> 000000 ...... aaaaaaa   \n\n\t ",
]
# One character or two of each kind that the rules for grapheme clusters name.
CLUSTER_PARTS = "a©™\r\n\u0600\u0301\u0301\u200d\u200c\u0903\u0915\u094d\u1100\u1161\u11a8\uac00\uac01🇳\U00016d63"
CLUSTERS = ["©\u0301\u200d™", "©\u0903\u200d™", "\u0915\u094d\u200d\u0915", "\u0915\u094d\u200c\u0915", "\r\n"]


def own_texts() -> list[str]:
    rng = random.Random(3)
    joins = ["".join(rng.choices("".join(SAMPLES), k=rng.randint(1, 30))) for _ in range(100)]
    joins += [cluster + "\u0301" for cluster in CLUSTERS]
    joins += ["".join(f"{first}{second}\u0301 " for second in CLUSTER_PARTS) for first in CLUSTER_PARTS]
    joins += ["".join(rng.choices(CLUSTER_PARTS, k=60)) for _ in range(20)]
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


def unigram_families(texts: list[str]) -> dict[str, Any]:
    def family(normalizer: Any, pre_tokenizer: Any, *, fallback_bytes: int = 0) -> Any:
        rng = random.Random(5)
        found = [scrap.replace(" ", MARKER) for scrap in scraps(normalizer, texts)]
        pieces = dict.fromkeys([*found, "aa", "aaa", "==", *(f"<0x{b:02X}>" for b in range(fallback_bytes))])
        # Trained scores are 32-bit floats. With few distinct ones, many paths tie.
        scores = [struct.unpack("f", struct.pack("f", rng.uniform(-14, -3)))[0] for _ in range(12)]
        vocab = [(token, 0.0) for token in SPECIALS] + [(piece, rng.choice(scores)) for piece in pieces]
        model = models.Unigram(vocab, unk_id=0, byte_fallback=fallback_bytes > 0)
        return assemble(model, normalizer, pre_tokenizer, template("<s> $A </s>", "<s> $A </s> </s> $B </s>"))

    nmt_nfkc = Tokenizer.from_file(hf_hub_download(T5, "tokenizer.json")).normalizer
    # With a rule for every kind of character, a cluster that ends in the wrong place changes the ids.
    rules = {part: chr(ord("b") + i) for i, part in enumerate(CLUSTER_PARTS)} | {"e\u0301": "é", "\x01": ""}
    squeeze = norm.Replace(Regex(" {2,}"), " ")
    albert = [norm.Replace("``", '"'), norm.NFKD(), norm.StripAccents(), norm.Lowercase(), squeeze]
    return {
        "xlm-roberta": family(nmt_nfkc, pre.Sequence([pre.WhitespaceSplit(), pre.Metaspace()])),
        "albert": family(norm.Sequence([*albert, norm.Strip(left=False)]), pre.Metaspace()),
        "clusters": family(norm.Precompiled(charsmap(rules)), pre.Metaspace()),
        "unigram-bytes": family(
            norm.Sequence([norm.NFKC(), norm.Strip()]), pre.Metaspace(split=False), fallback_bytes=0xF0
        ),
    }


def main() -> None:
    more = own_texts()
    texts = [*shared_texts(), *more]
    for name, built in (word_piece_families(texts) | unigram_families(texts)).items():
        file = json.loads(built.to_str())
        if name in ("bert-cased", "xlm-roberta"):
            del file["model"]["type"]  # as in the published files
        tokenizer = Tokenizer.from_str(json.dumps(file))
        pairs = [len(tokenizer.encode(QUERY, text).ids) for text in more]
        fixture = {"tokenizer": file, "more_texts": more, "query": QUERY, "pair_counts": pairs}
        write(HERE / "families" / f"{name}.json.gz", fixture | encodings(tokenizer, texts))


if __name__ == "__main__":
    main()
