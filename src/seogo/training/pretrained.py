"""Hugging Face encoders, which the papers' methods fine-tune."""

from typing import Any

import transformers

from seogo.errors import SeogoError


def load_encoder(name: str) -> tuple[Any, Any]:
    """The encoder and its tokenizer, by a name on huggingface.co or from a folder."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        encoder = transformers.AutoModel.from_pretrained(name, add_pooling_layer=False)
        return encoder, transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError, TypeError) as error:
        raise SeogoError(
            f"The encoder {name} cannot be loaded. Name a BERT-like model on huggingface.co, or its folder.",
            f"인코더 {name}을(를) 불러올 수 없습니다. huggingface.co의 BERT 계열 모델이나 그 폴더를 지정하세요.",
        ) from error


def empty_encoder(configuration: dict[str, Any]) -> Any:
    """An encoder of the shape that `describe_encoder` recorded, for saved weights to fill."""
    config = transformers.AutoConfig.for_model(**configuration)
    return transformers.AutoModel.from_config(config, add_pooling_layer=False)  # type: ignore[no-untyped-call]


def describe_encoder(encoder: Any) -> dict[str, Any]:
    return dict(encoder.config.to_diff_dict())


def encode(encoder: Any, ids: Any, real: Any) -> Any:
    """The last hidden states. A ready-made mask keeps the graph free of one batch's sizes."""
    mask = (real[:, None, None, :].float() - 1) * 1e4
    return encoder(input_ids=ids, attention_mask=mask, token_type_ids=ids * 0).last_hidden_state
