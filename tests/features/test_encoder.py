import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from colingua.errors import InputError
from colingua.features.encoder import WordEncoder

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "hope", "##s", "joy"]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(PIECES), hidden_size=8, num_hidden_layers=3, num_attention_heads=2, intermediate_size=8
    )
    model = BertModel(config).eval()
    model.save_pretrained(folder)
    BertTokenizer(vocab={piece: number for number, piece in enumerate(PIECES)}).save_pretrained(folder)
    return folder, model


@pytest.mark.parametrize("layer", [0, 2, 3])
def test_vectors_are_the_whole_models_states_weighted_by_letters(tiny, layer):
    folder, model = tiny

    def states(*pieces):
        ids = torch.tensor([[PIECES.index(piece) for piece in ("[CLS]", *pieces, "[SEP]")]])
        hidden = model(ids, output_hidden_states=True).hidden_states[layer]
        return (hidden if layer else model.embeddings.word_embeddings(ids))[0].detach().numpy()

    encoder = WordEncoder(folder, layer)
    joy, hopes, unknown = encoder(["joy", "hopes", "zzz"])
    assert joy == pytest.approx(states("joy")[1], abs=1e-5)
    assert hopes == pytest.approx([0, 0.8, 0.2, 0] @ states("hope", "##s"), abs=1e-5)
    assert not unknown.any()
    assert encoder([]).shape == (0, 8)


def test_a_wrong_layer_or_folder_is_named(tiny, tmp_path):
    with pytest.raises(InputError, match="has layers 0 to 3, not 4"):
        WordEncoder(tiny[0], 4)
    with pytest.raises(InputError, match="can't load this encoder"):
        WordEncoder(tmp_path)
