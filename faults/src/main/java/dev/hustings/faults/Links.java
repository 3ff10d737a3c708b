package dev.hustings.faults;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.BadInputException;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Some of a topology's links, in one direction or both. Processors are named by position. */
public sealed interface Links extends Target {
    static Links all() {
        return new All();
    }

    /** The link between two processors, both ways. */
    static Links between(int first, int second) {
        return new Listed(List.of(new Pair(first, second, true)));
    }

    /** One direction of the link between two processors. */
    static Links oneWay(int from, int to) {
        return new Listed(List.of(new Pair(from, to, false)));
    }

    /** The links of these channels, both ways. */
    static Links of(Collection<Channel> channels, Topology topology) {
        return new Listed(channels.stream()
                .map(channel -> new Pair(channel.from(), topology.receiver(channel), true))
                .toList());
    }

    /** This many links, drawn from the seed. */
    static Links random(int count) {
        return new Drawn(count);
    }

    /** Every link between different groups. Processors that are in no group form one more. */
    static Links across(List<Set<Integer>> groups) {
        return new Across(groups);
    }

    /** Every link of one processor. */
    static Links around(int position) {
        return across(List.of(Set.of(position)));
    }

    /** Reads {@code all}, {@code random:2}, a list such as {@code 3-4,7>8}, or groups such as {@code 0,1|2,3}. */
    static Links parse(String typed, Topology topology) {
        return LinksSpec.parse(typed, topology);
    }

    /** Every link. */
    record All() implements Links {
        @Override
        public String spec(Topology topology) {
            return "all";
        }
    }

    /** A link by its ends. */
    record Pair(int from, int to, boolean bothWays) {}

    /** Links that are named one by one. */
    record Listed(List<Pair> pairs) implements Links {
        public Listed {
            pairs = List.copyOf(pairs);
        }

        /** Each direction that is meant. A link that the topology lacks is refused. */
        public Set<Channel> channels(Topology topology) {
            Set<Channel> channels = new LinkedHashSet<>();
            forEachChannel(topology, channels::add);
            return channels;
        }

        /** The same directions, each as often as it is named. */
        public void forEachChannel(Topology topology, Consumer<Channel> visitor) {
            for (Pair pair : pairs) {
                Channel channel = topology.channel(pair.from(), pair.to());
                visitor.accept(channel);
                if (pair.bothWays()) {
                    visitor.accept(topology.reverse(channel));
                }
            }
        }

        @Override
        public String spec(Topology topology) {
            return pairs.stream()
                    .map(pair -> topology.name(pair.from()) + (pair.bothWays() ? "-" : ">") + topology.name(pair.to()))
                    .collect(joining(","));
        }
    }

    /** Links that the seed picks. */
    record Drawn(int count) implements Links {
        @Override
        public String spec(Topology topology) {
            return "random:" + count;
        }
    }

    /** The links between groups. */
    record Across(List<Set<Integer>> groups) implements Links {
        public Across {
            groups = groups.stream().map(Set::copyOf).toList();
            Set<Integer> seen = new HashSet<>();
            groups.stream().flatMap(Set::stream).sorted().forEach(position -> {
                if (!seen.add(position)) {
                    throw new BadInputException("processor " + position + " is on two sides of the partition");
                }
            });
        }

        public boolean separates(int first, int second) {
            for (Set<Integer> group : groups) {
                if (group.contains(first) != group.contains(second)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public String spec(Topology topology) {
            String sides = groups.stream()
                    .map(group -> group.stream().sorted().map(topology::name).collect(joining(",")))
                    .collect(joining("|"));
            return groups.size() == 1 ? sides + "|" : sides;
        }
    }
}
