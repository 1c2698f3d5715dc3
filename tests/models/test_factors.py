import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import helpers
from tests.needs import needs_data
from tests.tables import all_pairs, long_table, people


@pytest.fixture(scope="module")
def model(ratings):
    return helpers.FunkSVD().fit(ratings)


@given(people, st.integers(0, 9), st.sampled_from([0, 0.1]), st.sampled_from([0, 4]))
def test_the_compiled_loop_is_the_formula(people, factors, penalty, shrinkage):
    table = long_table(people).sort_values(["user", "item"])
    settings = {"factors": factors, "learning_rate": 0.05, "start_size": 0.3}
    settings |= {"penalty": penalty, "shrinkage": shrinkage}
    on_user, on_item = (penalty + shrinkage / table[ids].value_counts() for ids in ["user", "item"])
    start = helpers.FunkSVD(epochs=0, **settings).fit(table).weights_
    users, items = sorted(people), sorted(set(table.item))
    p = dict(zip(users, start.user_factors.astype(float), strict=True))
    q = dict(zip(items, start.item_factors.astype(float), strict=True))
    b_user, b_item = dict.fromkeys(users, 0.0), dict.fromkeys(items, 0.0)
    mean, spread = table.rating.mean(), table.rating.std(ddof=0)
    shuffled = table.iloc[np.random.default_rng(0).permutation(len(table))]
    for _ in range(4):
        for u, i, rating in shuffled.itertuples(index=False):
            error = (rating - mean) / (spread or 1) - (b_user[u] + b_item[i] + p[u] @ q[i])
            b_user[u] += 0.05 * (error - on_user[u] * b_user[u])
            b_item[i] += 0.05 * (error - on_item[i] * b_item[i])
            p[u], q[i] = (
                p[u] + 0.05 * (error * q[i] - on_user[u] * p[u]),
                q[i] + 0.05 * (error * p[u] - on_item[i] * q[i]),
            )
    asked = all_pairs(table)
    expected = [mean + spread * (b_user[u] + b_item[i] + p[u] @ q[i]) for u, i in asked.to_numpy()]
    found = helpers.FunkSVD(epochs=4, **settings).fit(table).predict(asked, clip=False)
    assert found == pytest.approx(expected, abs=1e-4)


def test_the_tables_of_factors_add_up_to_the_predictions(model, ratings):
    asked = ratings.sample(50, random_state=0)
    p, q = model.user_factors().loc[asked.user], model.item_factors().loc[asked.item]
    dots = (p.drop(columns="bias").to_numpy() * q.drop(columns="bias").to_numpy()).sum(axis=1)
    total = model.mean_ + p.bias.to_numpy() + q.bias.to_numpy() + dots
    assert total == pytest.approx(model.predict(asked, clip=False), abs=1e-5)


def test_similar_items_are_the_nearest_by_cosine_among_the_well_rated(model, films):
    godfather = helpers.find_film(films, "The Godfather")
    found = model.similar(godfather, n=5)
    q = model.item_factors().drop(columns="bias")
    q = q.div(np.linalg.norm(q, axis=1), axis=0)[films.votes[q.index] >= 20]
    expected = (q @ q.loc[godfather]).drop(godfather).nlargest(5)
    assert found.item.tolist() == expected.index.tolist()
    assert found.score.tolist() == pytest.approx(expected.tolist())
    assert films.title[found.item[0]] == "The Godfather: Part II"
    assert (model.similar(godfather, n=10_000, min_ratings=1).score > 0).all()
    with pytest.raises(LookupError, match="not in the data"):
        model.similar(-1)
    with pytest.raises(AttributeError, match="not been fitted"):
        helpers.FunkSVD().similar(godfather)


def test_without_factors_nothing_is_similar(ratings):
    assert helpers.FunkSVD(factors=0, epochs=1).fit(ratings).similar(356).empty


def test_the_learning_curve_is_the_error_of_shorter_fits(ratings):
    train, validation = helpers.split(ratings)
    model = helpers.FunkSVD(epochs=40, penalty=0, shrinkage=0)
    curve = model.learning_curve(train, validation)
    assert curve.index.tolist() == list(range(41)) and not hasattr(model, "weights_")
    shorter = helpers.FunkSVD(epochs=7, penalty=0, shrinkage=0).fit(train)
    expected = [helpers.rmse(part.rating, shorter.predict(part)) for part in (train, validation)]
    assert curve.loc[7].tolist() == pytest.approx(expected)
    assert curve.train.is_monotonic_decreasing
    assert curve.validation[40] > curve.validation.min() + 0.02
    with pytest.raises(ValueError, match="no rows"):
        model.learning_curve(train, validation.head(0))


@pytest.mark.parametrize("learning_rate", [0.6, 5, 1e30, 1e300, np.inf])
def test_divergence_is_an_error_with_advice(ratings, learning_rate):
    model = helpers.FunkSVD(learning_rate=learning_rate)
    with pytest.raises(ValueError, match="Lower learning_rate|learning_rate must be"):
        model.fit(ratings)
    assert not hasattr(model, "weights_")


@pytest.mark.parametrize(
    "setting",
    [
        {"factors": 2.5},
        {"epochs": -1},
        {"penalty": np.nan},
        {"shrinkage": -1},
        {"learning_rate": "0.1"},
    ],
)
def test_bad_settings_are_named(ratings, setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        helpers.FunkSVD(**setting).fit(ratings.head(100))


@pytest.mark.parametrize("known", [5, 20, 10_000])
def test_folding_someone_in_is_as_good_as_a_refit(ratings, known):
    train, test = helpers.split(ratings)
    others = train[train.user % 5 != 0]
    told = train[train.user % 5 == 0].sample(frac=1, random_state=0).groupby("user").head(known)
    test = test[(test.user % 5 == 0) & test.item.isin(others.item)]
    model = helpers.FunkSVD().fit(others)
    lists = {
        user: model.recommend_for(theirs.set_index("item").rating, n=10_000, min_ratings=1)
        for user, theirs in told.groupby("user")
    }
    folded = test.merge(pd.concat(lists, names=["user"]).reset_index("user"), on=["user", "item"])
    refit = helpers.FunkSVD().fit(pd.concat([others, told])).predict(test)
    assert len(folded) == len(test) > 3000
    error = helpers.rmse(folded.rating, folded.predicted_rating)
    assert error < helpers.rmse(test.rating, refit) + 0.01


@needs_data("ml-100k")
def test_accuracy_on_the_published_folds():
    folds = helpers.load_folds("ml-100k")
    assert helpers.compare({"svd": helpers.FunkSVD()}, folds=folds).rmse["svd"] <= 0.910
