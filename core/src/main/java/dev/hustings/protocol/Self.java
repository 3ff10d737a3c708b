package dev.hustings.protocol;

import dev.hustings.topology.Port;
import java.util.List;
import java.util.Optional;

/** What a processor knows about itself. Asking for more than the algorithm was {@link Grant granted} fails the run. */
public interface Self {
    long id();

    List<Port> ports();

    /** How many times this processor has restarted. */
    int incarnation();

    /** The last value that this processor {@link Effects#save saved}, in this incarnation or an earlier one. */
    <D> Optional<D> saved(Class<D> type);

    /** The id behind this port. Needs {@link Grant#NEIGHBOUR_IDS}. */
    long neighbourId(Port port);

    /** This processor's place in the topology, from 0. Needs {@link Grant#POSITION}. */
    int position();
}
