package dev.hustings.network;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.random.Dice;
import dev.hustings.topology.Topology;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Which processors start by themselves. The others sleep until something reaches them. */
public sealed interface Initiators {
    Initiators ALL = new All();

    static Initiators at(int... positions) {
        return new Listed(IntStream.of(positions).boxed().toList());
    }

    /** This many, drawn from the seed. */
    static Initiators random(int count) {
        return new Drawn(count);
    }

    /** Reads {@code all}, {@code random:3} or a list of the topology's processors such as {@code 0,4}. */
    static Initiators parse(String typed, Topology topology) {
        if (typed.strip().equalsIgnoreCase("all")) {
            return ALL;
        }
        return Text.after("random:", typed)
                .map(count -> random(Text.count("the number of initiators", count, 1)))
                .orElseGet(() -> new Listed(
                        Text.items(typed).stream().map(topology::position).toList()));
    }

    BitSet choose(Topology topology, long seed);

    /** The text from which {@link #parse} builds the same choice. */
    String spec(Topology topology);

    /** Everyone. */
    record All() implements Initiators {
        @Override
        public BitSet choose(Topology topology, long seed) {
            BitSet chosen = new BitSet(topology.size());
            chosen.set(0, topology.size());
            return chosen;
        }

        @Override
        public String spec(Topology topology) {
            return "all";
        }
    }

    /** The processors at these positions. */
    record Listed(List<Integer> positions) implements Initiators {
        public Listed {
            if (positions.isEmpty()) {
                throw new BadInputException("at least one processor must be an initiator");
            }
            positions = List.copyOf(positions);
        }

        @Override
        public BitSet choose(Topology topology, long seed) {
            BitSet chosen = new BitSet();
            positions.forEach(position -> chosen.set(topology.requirePosition(position)));
            return chosen;
        }

        @Override
        public String spec(Topology topology) {
            return positions.stream().map(topology::name).collect(joining(","));
        }
    }

    /** Processors drawn from the seed. */
    record Drawn(int count) implements Initiators {
        @Override
        public BitSet choose(Topology topology, long seed) {
            Text.inRange("the number of initiators on " + topology, count, 1, topology.size());
            BitSet chosen = new BitSet();
            for (long position : new Dice(seed, "initiators").sample(count, topology.size())) {
                chosen.set((int) position);
            }
            return chosen;
        }

        @Override
        public String spec(Topology topology) {
            return "random:" + count;
        }
    }
}
