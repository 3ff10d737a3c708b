package dev.hustings.injection;

import dev.hustings.engine.Fate;
import dev.hustings.faults.Links;
import dev.hustings.faults.Verb;
import dev.hustings.protocol.Heartbeat;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages over links that have faults, and keeps those that are held or delayed. Only {@link #isHealthy} may be
 * called from more than one thread.
 */
public final class FaultyLinks {
    /** Where messages go when a link lets them through. */
    @FunctionalInterface
    public interface Outlet {
        void arrive(Channel channel, Object message);
    }

    private record Parked(long dueNanos, Object message) {}

    /** A time at which a channel needs looking at. A stray message joins its channel's queue only then. */
    private record Due(
            long nanos,
            long order,
            Channel channel,
            @Nullable Object stray) {}

    private final Outlet outlet;
    private final Chance chance;
    private final Map<Channel, Deque<Parked>> backlogs = new TreeMap<>();
    private final PriorityQueue<Due> dues =
            new PriorityQueue<>(Comparator.comparingLong(Due::nanos).thenComparingLong(Due::order));
    private long order;
    private volatile LinkTable table;

    /** Channels whose faults have ended, but on which delayed messages still wait. Later ones must queue behind them. */
    private final Set<Channel> lingering = new HashSet<>();

    private volatile boolean anyLingering;

    public FaultyLinks(LinkTable table, Dice dice, Outlet outlet) {
        this.table = table;
        this.chance = Chance.of(dice);
        this.outlet = outlet;
    }

    /** Whether a message may go round this class and still keep its order. */
    public boolean isHealthy(int from, int port) {
        return table.isHealthy(from, port) && !anyLingering;
    }

    public LinkState stateOf(Channel channel) {
        return table.stateOf(channel);
    }

    LinkTable table() {
        return table;
    }

    public Fate carry(Channel channel, Object message, long nanos) {
        LinkState state = table.stateOf(channel);
        LinkState.Passage passage = state.decide(message, chance);
        Object arriving = passage.fate().arriving(message);
        long due = nanos + passage.delayNanos();
        for (int copy = 0; copy < passage.fate().copies(); copy++) {
            if (passage.strays()) {
                dues.add(new Due(due, order++, channel, arriving));
            } else if (due > nanos) {
                park(channel, due, arriving);
                dues.add(new Due(due, order++, channel, null));
            } else {
                enter(channel, state, arriving, nanos);
            }
        }
        return passage.fate();
    }

    public void apply(Action action, long nanos) {
        LinkTable next = table.after(action);
        boolean heals = action.verb() == Verb.HEAL;
        Predicate<Channel> healed = heals ? action.channels(table.topology()) : channel -> false;
        for (Channel channel : backloggedUnder(action)) {
            LinkState state = next.stateOf(channel);
            drain(channel, state, healed.test(channel) ? Long.MAX_VALUE : nanos);
            if (state.isHealthy() && backlogs.containsKey(channel)) {
                lingering.add(channel);
                anyLingering = true;
            }
        }
        if (heals) {
            endDelays(healed);
        }
        // Last, so that no sender finds a link healthy while older messages still wait on it.
        table = next;
    }

    /** The channels with a backlog that the action may change, in order. */
    private List<Channel> backloggedUnder(Action action) {
        return action.fault().target() instanceof Links.Listed listed
                        && listed.pairs().size() < backlogs.size()
                ? listed.channels(table.topology()).stream()
                        .filter(backlogs::containsKey)
                        .sorted()
                        .toList()
                : List.copyOf(backlogs.keySet());
    }

    private void endDelays(Predicate<Channel> healed) {
        dues.stream()
                .filter(due -> healed.test(due.channel()))
                .sorted(dues.comparator())
                .forEach(due -> Stream.ofNullable(due.stray()).forEach(stray -> outlet.arrive(due.channel(), stray)));
        dues.removeIf(due -> healed.test(due.channel()));
    }

    /** When {@link #advance} next has something to do; {@code Long.MAX_VALUE} if never. */
    public long nextDueNanos() {
        return dues.isEmpty() ? Long.MAX_VALUE : dues.element().nanos();
    }

    /** Lets through the messages whose delay is over. */
    public void advance(long nanos) {
        while (nextDueNanos() <= nanos) {
            Due due = dues.remove();
            LinkState state = table.stateOf(due.channel());
            drain(due.channel(), state, nanos);
            if (due.stray() != null) {
                enter(due.channel(), state, due.stray(), nanos);
            }
        }
    }

    /** The messages that these channels keep back. */
    public Stream<Object> keptBack(Predicate<Channel> channels) {
        Stream<Object> parked = backlogs.entrySet().stream()
                .filter(backlog -> channels.test(backlog.getKey()))
                .flatMap(backlog -> backlog.getValue().stream().map(Parked::message));
        return Stream.concat(
                parked,
                dues.stream()
                        .filter(due -> channels.test(due.channel()))
                        .flatMap(due -> Stream.ofNullable(due.stray())));
    }

    /** How many messages all channels keep back, heartbeats aside. */
    public long held() {
        return keptBack(channel -> true)
                .filter(message -> !(message instanceof Heartbeat))
                .count();
    }

    /** The channels on which messages wait for a release. */
    public List<Channel> blocked() {
        return backlogs.keySet().stream()
                .filter(channel -> table.stateOf(channel).held())
                .toList();
    }

    private void enter(Channel channel, LinkState state, Object message, long nanos) {
        if (state.held() || backlogs.containsKey(channel)) {
            park(channel, nanos, message);
        } else {
            outlet.arrive(channel, message);
        }
    }

    private void park(Channel channel, long dueNanos, Object message) {
        backlogs.computeIfAbsent(channel, unused -> new ArrayDeque<>()).add(new Parked(dueNanos, message));
    }

    private void drain(Channel channel, LinkState state, long nanos) {
        Deque<Parked> backlog = backlogs.get(channel);
        if (backlog == null || state.held()) {
            return;
        }
        while (!backlog.isEmpty() && backlog.element().dueNanos() <= nanos) {
            outlet.arrive(channel, backlog.remove().message());
        }
        if (backlog.isEmpty()) {
            backlogs.remove(channel);
            if (lingering.remove(channel)) {
                anyLingering = !lingering.isEmpty();
            }
        }
    }
}
