import copy

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from blackbox.engine.table.changes import between, changed

keys = st.sampled_from(["a", "b", "c", "d"])
values = st.recursive(
    st.none() | st.integers(0, 3) | st.lists(st.integers(0, 1), max_size=2),
    lambda inner: st.dictionaries(keys, inner),
    max_leaves=8,
)
documents = st.dictionaries(keys, values)


@given(documents, documents)
def test_changes_lead_to_the_new_document_and_leave_the_old_alone(old, new):
    kept = copy.deepcopy(old)
    assert changed(old, between(old, new)) == new
    assert old == kept


def test_a_change_of_order_alone_is_kept():
    old, new = {"units": {"a": 1, "b": 2}}, {"units": {"b": 2, "a": 1}}
    assert msgspec.json.encode(changed(old, between(old, new))) == msgspec.json.encode(new)
