"""The summaries are in their own words, as data/README.md says."""

import re
from collections import Counter


def runs(text, length):
    words = re.findall(r"\w+(?:'\w+)?", text.lower().replace("\u2019", "'"))
    return {" ".join(words[k : k + length]) for k in range(len(words) - length + 1)}


def test_no_two_summaries_share_eight_words_in_a_row(films):
    uses = Counter(run for text in films.overview for run in runs(text, 8))
    assert uses and [run for run, count in uses.items() if count > 1] == []


def test_no_summary_shares_five_words_in_a_row_with_tmdb(films, tmdb_and_links):
    tmdb, links = tmdb_and_links
    theirs = links.set_index("movieId").tmdbId.map(tmdb.set_index("id").overview)
    both = films[films.overview != ""].assign(theirs=theirs).dropna(subset="theirs")

    assert len(both) == 648
    shared = [runs(film.overview, 5) & runs(film.theirs, 5) for film in both.itertuples()]
    assert set().union(*shared) == set()
