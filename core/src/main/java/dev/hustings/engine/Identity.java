package dev.hustings.engine;

import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A processor's view of itself, which withholds what its algorithm was not granted. */
record Identity(Setup<?> setup, int place, Stable stable) implements Self {
    @Override
    public long id() {
        return setup.lineup().id(place);
    }

    @Override
    public List<Port> ports() {
        return Port.all(setup.lineup().topology().degree(place));
    }

    @Override
    public int incarnation() {
        return stable.incarnation();
    }

    @Override
    public <D> Optional<D> saved(Class<D> type) {
        return Optional.ofNullable(type.cast(stable.saved()));
    }

    @Override
    public long neighbourId(Port port) {
        require(Grant.NEIGHBOUR_IDS);
        Topology topology = setup.lineup().topology();
        return setup.lineup().id(topology.neighbour(place, Objects.checkIndex(port.index(), topology.degree(place))));
    }

    @Override
    public int position() {
        require(Grant.POSITION);
        return place;
    }

    @Override
    public String toString() {
        return "Self[id=" + id() + "]";
    }

    private void require(Grant grant) {
        if (!setup.assumptions().grants().contains(grant)) {
            throw new IllegalStateException(setup.network().algorithm().name() + " was not granted " + grant
                    + "; declare it with knows(...) when you build the algorithm");
        }
    }
}
