import numpy as np

from nesy_rag.models.recent import Recent


def counting(size):
    computed = []

    def compute(keys):
        computed.extend(keys)
        return np.array([[key] for key in keys], np.float32)

    return Recent(compute, size), computed


def test_the_least_recently_used_row_is_forgotten():
    recent, computed = counting(2)
    for key in [1, 2, 1, 3, 1, 2]:
        recent.rows([key])
    assert computed == [1, 2, 3, 2]


def test_a_batch_may_repeat_keys_and_outgrow_the_memory():
    recent, computed = counting(2)
    assert recent.rows([1, 2, 1, 3, 4]).ravel().tolist() == [1, 2, 1, 3, 4]
    assert computed == [1, 2, 3, 4]


def test_a_caller_cannot_change_what_is_remembered():
    recent, _ = counting(2)
    recent.rows([1])[:] = 9
    assert recent.rows([1]).item() == 1
