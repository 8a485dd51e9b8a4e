import pytest

from redraft.pipeline.degrees import chosen_degree, places


@pytest.mark.parametrize(("quantile", "degree"), [(0.3, 1), (0.5, 2), (0.7, 2), (0.8, 3)])
def test_a_higher_quantile_of_the_estimate_is_a_higher_degree(quantile, degree):
    assert chosen_degree([0.0, 0.4, 0.35, 0.2, 0.05], quantile) == degree


def test_auto_never_chooses_the_degree_that_restructures():
    assert chosen_degree([0.0, 0.0, 0.0, 0.0, 1.0], 0.7) == 3


def test_auto_chooses_among_the_degrees_even_where_no_change_is_likeliest():
    assert chosen_degree([0.7, 0.0, 0.01, 0.28, 0.01], 0.7) == 3


def test_the_degrees_share_the_places_and_nothing_to_change_takes_one_at_most():
    assert list(places([0.45, 0.05, 0.3, 0.2, 0.0], 10).items()) == [(0, 1), (2, 3), (3, 2), (1, 0), (4, 0)]
