from colingua.corpora.digests import file_digest, repr_digest, seeded_key

ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180-2, B.1


def test_files_are_hashed_as_their_bytes_in_a_row(tmp_path):
    for text in ("a", "bc"):
        (tmp_path / text).write_text(text)
    assert file_digest(tmp_path / "a", tmp_path / "bc") == ABC


def test_the_names_of_stored_work_stay_as_sha256sum_gives_them():
    assert repr_digest(("a", 1)) == "391d545b6971354e834fd411e6fbe505e95fecd5e47e32c196b7766ea4deda4c"
    assert seeded_key("tea", 7) == "682c68caed0cccb2"
