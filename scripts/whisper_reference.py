"""Record what OpenAI's own Whisper makes of a few clips.

tests/hearing/recognisers/whisper/test_reference.py compares ours with the record.

In the project's environment, to make the clips with our Piper voices:

    python -m scripts.whisper_reference clips

In another, with torch, openai-whisper, safetensors, soundfile and huggingface_hub:

    python -m scripts.whisper_reference record
"""

import argparse
import hashlib
import json
import tomllib
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "tests/samples/whisper"
SIZES = ("tiny", "small")
RATE = 16_000  # Hz, which Whisper needs.
HOP = 160  # Samples in a log-mel frame.
FIRST_FRAME = 2  # Earlier frames reach before the clip, which OpenAI mirrors and we fill with 0.
FRAMES = 5  # Kept of each clip, with all their bands. The last is in the padding.
RUNNERS_UP = 4  # Tokens kept beside the best at each step, because our search weighs them too.


class Clip(NamedTuple):
    voice: str
    text: str
    signal_to_noise: float | None = None
    """In decibels."""


CLIPS = {
    "yes": Clip("john", "Yes."),
    "offer": Clip("ljspeech", "No way, give it to Green."),
    "animals": Clip("john", "Elephant, tiger, polar bear, rabbit, monkey, horse."),
    "offer-in-noise": Clip("john", "All right, I'll take it.", 10),
    "months-in-noise": Clip("ljspeech", "December, November, October, September.", 5),
}

OPENAI_NAMES = {
    "model.": "",
    ".layers.": ".blocks.",
    ".self_attn_layer_norm.": ".attn_ln.",
    ".encoder_attn_layer_norm.": ".cross_attn_ln.",
    ".final_layer_norm.": ".mlp_ln.",
    ".self_attn.": ".attn.",
    ".encoder_attn.": ".cross_attn.",
    ".q_proj.": ".query.",
    ".k_proj.": ".key.",
    ".v_proj.": ".value.",
    ".out_proj.": ".out.",
    ".fc1.": ".mlp.0.",
    ".fc2.": ".mlp.2.",
    "encoder.layer_norm.": "encoder.ln_post.",
    "decoder.layer_norm.": "decoder.ln.",
    "embed_positions.weight": "positional_embedding",
    "embed_tokens.": "token_embedding.",
}
"""For each part of a tensor's name on the hub."""


def make_clips() -> None:
    from host.audio.samples import silence
    from scripts.bench.voices import LEVEL, synthetic

    for name, clip in CLIPS.items():
        sound = np.concatenate([silence(0.2), synthetic(clip.text, clip.voice), silence(0.2)])
        if clip.signal_to_noise is not None:
            noise = np.random.default_rng(0).standard_normal(len(sound))
            sound = sound + noise * LEVEL / 10 ** (clip.signal_to_noise / 20)
        soundfile.write(FOLDER / f"{name}.flac", sound, RATE, "PCM_16")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _published(size: str, name: str) -> Path:
    return Path(import_module("huggingface_hub").hf_hub_download(f"openai/whisper-{size}.en", name))


def _model(size: str) -> tuple[Any, str]:
    """OpenAI's network with the weights that the host downloads, and their checksum."""
    import whisper

    weights = _published(size, "model.safetensors")
    catalogue = tomllib.loads((ROOT / "models/catalogue.toml").read_text("utf-8"))
    pinned = [file["sha256"] for file in catalogue["models"][f"whisper-{size}"]["files"]]
    if (digest := _digest(weights)) not in pinned:
        raise SystemExit(f"{weights} is not the file in models/catalogue.toml.")
    config = json.loads(_published(size, "config.json").read_text("utf-8"))
    dimensions = whisper.ModelDimensions(
        n_mels=config["num_mel_bins"],
        n_vocab=config["vocab_size"],
        n_audio_ctx=config["max_source_positions"],
        n_audio_state=config["d_model"],
        n_audio_head=config["encoder_attention_heads"],
        n_audio_layer=config["encoder_layers"],
        n_text_ctx=config["max_target_positions"],
        n_text_state=config["d_model"],
        n_text_head=config["decoder_attention_heads"],
        n_text_layer=config["decoder_layers"],
    )
    tensors = {}
    for name, tensor in import_module("safetensors.torch").load_file(weights).items():
        for theirs, openai in OPENAI_NAMES.items():
            name = name.replace(theirs, openai)
        tensors[name] = tensor
    model = whisper.Whisper(dimensions)
    model.load_state_dict(tensors, strict=True)
    return model.eval(), digest


def _decoded(model: Any, mel: Any) -> dict[str, Any]:
    """The greedy transcript, and the log-probabilities of the likeliest tokens at each step."""
    import torch
    import whisper

    tokenizer = whisper.tokenizer.get_tokenizer(multilingual=False)
    options = whisper.DecodingOptions(language="en", without_timestamps=True, fp16=False)
    result = whisper.decode(model, mel, options)
    prompt = list(tokenizer.sot_sequence_including_notimestamps)
    with torch.no_grad():
        logits = model.logits(torch.tensor([prompt + result.tokens]), result.audio_features[None])

    def piece(token: int) -> str:
        return "" if token == tokenizer.eot else str(tokenizer.encoding.decode([token]))

    steps = []
    rows = logits[0, len(prompt) - 1 :].log_softmax(-1)
    for token, row in zip([*result.tokens, tokenizer.eot], rows, strict=True):
        others = [each for each in row.topk(RUNNERS_UP + 1).indices.tolist() if each != token]
        steps.append({piece(each): round(float(row[each]), 4) for each in (token, *others)})
    return {"transcript": result.text, "steps": steps}


def record() -> None:
    import whisper

    clips, mels, weights = dict[str, dict[str, Any]](), {}, {}
    for name in CLIPS:
        samples, _ = soundfile.read(path := FOLDER / f"{name}.flac", dtype="float32")
        mel = mels[name] = whisper.log_mel_spectrogram(whisper.pad_or_trim(samples))
        frames = np.linspace(FIRST_FRAME, len(samples) // HOP + 5, FRAMES).astype(int).tolist()
        clips[name] = {
            "sha256": _digest(path),
            "log_mel": {at: [round(band, 4) for band in mel[:, at].tolist()] for at in frames},
        }
    for size in SIZES:
        model, weights[size] = _model(size)
        for name, mel in mels.items():
            clips[name][size] = _decoded(model, mel)
    versions = {name: metadata.version(name) for name in ("openai-whisper", "torch", "numpy")}
    found = {"versions": versions, "weights": weights, "clips": clips}
    (FOLDER / "reference.json").write_text(json.dumps(found) + "\n", "utf-8")


if __name__ == "__main__":
    jobs = {"clips": make_clips, "record": record}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=jobs)
    jobs[parser.parse_args().job]()
