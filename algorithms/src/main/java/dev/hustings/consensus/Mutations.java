package dev.hustings.consensus;

import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The mutations that Pereira and Oliveira name, and how users write them. */
final class Mutations {
    private static final Map<String, Mutation> BY_NAME = new TreeMap<>(Map.of(
            "early", Mutation.early(),
            "centralized", Mutation.centralized(),
            "ring", Mutation.ring(),
            "gossip", Mutation.gossip()));

    private Mutations() {}

    /** Reads a list such as {@code early,ring/gossip}. */
    static List<Mutation> parse(String list) {
        List<String> items = Text.items(list);
        return (items.isEmpty() ? List.of(list) : items)
                .stream().map(Mutations::one).toList();
    }

    private static Mutation one(String typed) {
        String[] parts = typed.split("/", 2);
        Mutation first = Names.find("mutation", parts[0], BY_NAME.entrySet(), Map.Entry<String, Mutation>::getKey)
                .getValue();
        return parts.length == 1 ? first : first.untilFirstTick(one(parts[1]));
    }

    record Early() implements Mutation {
        @Override
        public Mutation atOnce(Channels channels, boolean newStage) {
            return newStage ? atTick(channels) : this;
        }

        @Override
        public Mutation atTick(Channels channels) {
            channels.transmitToAll();
            return this;
        }
    }

    /** The hub is the coordinator, and in phase 2 the next one. */
    record Centralized() implements Mutation {
        @Override
        public Mutation atOnce(Channels channels, boolean newStage) {
            int hub = (channels.round() + channels.phase() - 1) % channels.size();
            if (newStage && hub == channels.me()) {
                channels.transmitToAll();
            } else if (newStage) {
                channels.transmit(hub);
            }
            return this;
        }

        @Override
        public Mutation atTick(Channels channels) {
            channels.transmitToAll();
            return this;
        }
    }

    /** Ticks go to each other member in turn; the next one skips {@code skipped} of them. */
    record Ring(int skipped) implements Mutation {
        @Override
        public Mutation atOnce(Channels channels, boolean newStage) {
            for (int places = 1; places < channels.size(); places++) {
                if (!channels.suspects(channels.after(places))) {
                    channels.transmit(channels.after(places));
                    break;
                }
            }
            return this;
        }

        @Override
        public Mutation atTick(Channels channels) {
            channels.transmit(channels.after(skipped + 1));
            return new Ring((skipped + 1) % Math.max(1, channels.size() - 1));
        }
    }

    /**
     * The permutation is a walk over the other members, with a random start and a random stride that has no factor in
     * common with their number. That takes two numbers to keep, not n. A stride of 0 has yet to be drawn.
     */
    record Gossip(int cursor, int stride) implements Mutation {
        /** With 1 a rumour walks and never spreads; with 3 or more it costs several times the messages. */
        private static final int FANOUT = 2;

        @Override
        public Mutation atOnce(Channels channels, boolean newStage) {
            return atTick(channels);
        }

        @Override
        public Mutation atTick(Channels channels) {
            int others = channels.size() - 1;
            if (others <= FANOUT) {
                channels.transmitToAll();
                return this;
            }
            int step = stride == 0 ? coprime(1 + channels.choose(others - 1), others) : stride;
            int at = stride == 0 ? channels.choose(others) : cursor;
            for (int sent = 0; sent < FANOUT; sent++) {
                channels.transmit(channels.after(at + 1));
                at = (at + step) % others;
            }
            return new Gossip(at, step);
        }

        private static int coprime(int least, int with) {
            int candidate = least;
            while (greatestCommonDivisor(candidate, with) > 1) {
                candidate++;
            }
            return candidate;
        }

        private static int greatestCommonDivisor(int a, int b) {
            return b == 0 ? a : greatestCommonDivisor(b, a % b);
        }
    }

    record Switching(Mutation first, Mutation then) implements Mutation {
        @Override
        public Mutation atOnce(Channels channels, boolean newStage) {
            return new Switching(first.atOnce(channels, newStage), then);
        }

        @Override
        public Mutation atTick(Channels channels) {
            return then.atTick(channels);
        }
    }
}
