"""A catalogue checks routes against what one release offers."""

from qdiff.workers import Route, parse_route


def test_the_nearest_route_lacks_only_the_options_that_the_release_lacks(asker):
    catalogue = asker.engine.catalogue(Route("qiskit"))
    given = parse_route("qiskit:density_matrix,novel=yes+transpile,level=3,basis=novel,novel=1")
    assert str(catalogue.nearest(given)) == "qiskit:density_matrix+transpile,level=3"
