import unicodedata

from kata.scenarios.features import read_feature, rows

FEATURE = """\
機能: カード
  シナリオテンプレート: ペア
    もし カードが <カード> である
    ならば 表記は <カード> である
    サンプル:
      | カード |
      | 2s |
      | 3s |
"""


def test_a_feature_saved_with_separate_voicing_marks_has_the_same_examples(tmp_path):
    def examples(form):
        path = tmp_path / f"{form}.feature"
        path.write_text(unicodedata.normalize(form, FEATURE), encoding="utf-8")
        return [(row.key, row.values) for row in rows(read_feature(path))]

    assert [values for _key, values in examples("NFD")] == [{"カード": "2s"}, {"カード": "3s"}]
    assert examples("NFD") == examples("NFC")
