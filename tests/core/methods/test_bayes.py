import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import betaln

from tests import reference
from tests.support import VOCABULARIES
from wordkin.core.methods.kondrak import bayes
from wordkin.core.methods.kondrak.parameters import Densities, shipped
from wordkin.core.ranking.probabilities import likeliest_prior
from wordkin.core.search.measure import KNOTS

shape = st.floats(0.01, 1e4)


def drawn_in(similarity):
    return bayes.EDGE + (1 - 2 * bayes.EDGE) * similarity


def test_beta_densities_are_fitted_by_their_moments():
    # Kondrak 2001 has the mean and deviation .627 and .135 for cognates, and .218 and .083 for random pairs.
    values = (np.array([0.492, 0.762, 0.135, 0.301]) - bayes.EDGE) / (1 - 2 * bayes.EDGE)
    cognate = np.array([True, True, False, False])
    fitted = bayes.fit(
        bayes.Sample(values, values, np.zeros(4, int), cognate, np.ones(4)), "default"
    ).phonetic
    assert [*fitted.cognate, *fitted.unrelated] == pytest.approx([7.4, 4.4, 5.2, 18.6], abs=0.05)


@pytest.mark.parametrize("values", [[1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 1, 1], [0, 1, 0, 1]])
def test_degenerate_samples_give_finite_curves(values):
    values, cognate = np.array(values, float), np.array([True, True, False, False])
    fitted = bayes.fit(bayes.Sample(values, values, np.zeros(4, int), cognate, np.ones(4)), "default")
    assert np.isfinite(bayes.curve(fitted.phonetic)).all()
    assert np.isfinite(list(fitted.calibration.values())).all()


def test_the_curve_is_the_log_ratio_of_the_densities():
    x = drawn_in(KNOTS)
    cognate, unrelated = (
        (a - 1) * np.log(x) + (b - 1) * np.log(1 - x) - betaln(a, b) for a, b in [(7.4, 4.4), (5.2, 18.6)]
    )
    np.testing.assert_allclose(
        bayes.curve(Densities((7.4, 4.4), (5.2, 18.6))), cognate - unrelated, atol=1e-9
    )


@given(shape, shape, shape, shape)
def test_any_curve_is_finite_and_rises(a, b, c, d):
    curve = bayes.curve(Densities((a, b), (c, d)))
    assert np.isfinite(curve).all()
    assert (np.diff(curve) > 0).all()


@pytest.mark.parametrize("ordering", ["LN", "SP", "WP", "NO", "MK", "MG", "NS"])
def test_one_more_semantic_feature_never_lowers_the_score(ordering):
    odds = bayes.meaning_odds(shipped()["vocabularies"], ordering)
    assert odds[0] == 0
    assert np.isfinite(odds).all()
    assert all(odds[mask | 1 << bit] >= odds[mask] for mask in range(256) for bit in range(8))
    assert (odds[1] > 0) == (ordering != "NS")


def test_semantic_odds_follow_the_counts():
    # Half of the cognates share a gloss, and one unrelated pair in a hundred.
    masks, cognate = np.array([1, 0, 1, 0]), np.array([True, True, False, False])
    sample = bayes.Sample(np.full(4, 0.5), np.full(4, 0.5), masks, cognate, np.array([5e4, 5e4, 1e4, 99e4]))
    assert bayes.meaning_odds(bayes.fit(sample, "default"), "MG")[1] == pytest.approx(np.log(99), abs=1e-3)


@pytest.mark.parametrize(
    ("glosses", "level"), [(("dog", "dog"), 1), (("black dog", "dog"), 0.5), (("moon", "dog"), 0)]
)
@pytest.mark.parametrize(("combination", "weight"), [("linear", 0.2), ("average", 0.5)])
def test_the_other_combinations(engine, glosses, level, combination, weight):
    ranking = engine.rank_vocabulary(
        ["kat"], ["hat"], glosses[:1], glosses[1:], method="kondrak", combination=combination, aline="default"
    )
    assert ranking.scores[0] == pytest.approx((1 - weight) * reference.aline("kat", "hat") + weight * level)
    assert ranking.probabilities is None


def test_weights_scale_their_own_evidence(engine):
    options = {"method": "kondrak", "evidence": ["phonetic", "meaning"], "explain": True, "top": 600}
    plain, weighted = (
        {
            pair[4:6]: pair.explanation.evidence
            for pair in engine.rank_vocabulary(*VOCABULARIES, weights=one, **options)
        }
        for one in (None, {"meaning": 3})
    )
    for pair, evidence in plain.items():
        assert weighted[pair] == pytest.approx(
            {"phonetic": evidence["phonetic"], "meaning": 3 * evidence["meaning"]}
        )


def test_the_prior_of_a_clear_list_is_its_share_of_cognates():
    assert likeliest_prior(np.repeat([30.0, -30.0], [700, 300])) == pytest.approx(0.7, abs=0.002)
