import pytest

from cardgames.categories import category_named


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("ThreeCard", "three_of_a_kind"),
        ("FOUR_CARD", "four_of_a_kind"),
        ("FiveCard", "five_of_a_kind"),
        ("three_cards", "three_of_a_kind"),
        ("NoPair", "high_card"),
        ("TwoCard", None),
    ],
)
def test_a_japanese_name_may_be_spelled_in_english(name, category):
    assert category_named(name) == category
