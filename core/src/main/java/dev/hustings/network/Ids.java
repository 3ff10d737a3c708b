package dev.hustings.network;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.random.Dice;
import dev.hustings.topology.Topology;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** How processors get their ids, which are distinct 64-bit numbers. */
public sealed interface Ids {
    /** 1 to n, in an order drawn from the seed. */
    Ids RANDOM = Order.RANDOM;

    Ids ASCENDING = Order.ASCENDING;
    Ids DESCENDING = Order.DESCENDING;

    /** These ids, in position order. */
    static Ids of(long... ids) {
        return new Listed(LongStream.of(ids).boxed().toList());
    }

    /** Reads {@code random}, {@code ascending}, {@code descending} or a list such as {@code 9,1,8}. */
    static Ids parse(String typed) {
        List<String> items = Text.items(typed);
        if (items.size() == 1 && Character.isLetter(items.get(0).charAt(0))) {
            return Names.find("order of ids", typed, Order.class);
        }
        return new Listed(
                items.stream().map(id -> Text.wholeNumber("an id", id)).toList());
    }

    /** The id at each position. */
    long[] assign(Topology topology, long seed);

    /** The ids 1 to n in some order. */
    enum Order implements Ids {
        RANDOM,
        ASCENDING,
        DESCENDING;

        @Override
        public long[] assign(Topology topology, long seed) {
            long[] ids = new long[topology.size()];
            Arrays.setAll(ids, position -> this == Order.DESCENDING ? ids.length - position : position + 1);
            if (this == Order.RANDOM) {
                new Dice(seed, "ids").shuffle(ids);
            }
            return ids;
        }

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    /** Ids that the user chose. */
    record Listed(List<Long> ids) implements Ids {
        public Listed {
            ids = List.copyOf(ids);
            Set<Long> seen = new HashSet<>();
            for (long id : ids) {
                if (!seen.add(id)) {
                    throw new BadInputException("duplicate id " + id + ": every processor needs an id of its own");
                }
            }
        }

        @Override
        public long[] assign(Topology topology, long seed) {
            if (ids.size() != topology.size()) {
                throw new BadInputException((ids.size() < topology.size() ? "too few" : "too many") + " ids: "
                        + topology + " needs " + Text.grouped(topology.size()) + ", but the list has "
                        + Text.grouped(ids.size()));
            }
            return ids.stream().mapToLong(Long::longValue).toArray();
        }

        @Override
        public String toString() {
            return ids.stream().map(String::valueOf).collect(joining(","));
        }
    }
}
