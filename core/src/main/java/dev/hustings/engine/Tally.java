package dev.hustings.engine;

import dev.hustings.outcome.Traffic;
import dev.hustings.protocol.Declaration;
import dev.hustings.protocol.Heartbeat;
import dev.hustings.trace.Values;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The messages that one thread has seen. Other threads may read it while the run goes on, and then see figures that
 * are a little old; once the network is at rest they are exact.
 */
final class Tally {
    /** The count of one type of message. */
    private static final class Kind {
        final Object key;
        final String name;
        final boolean isDeclaration;
        final boolean isHeartbeat;
        final @Nullable Kind next;
        long sent;

        Kind(Object key, Object example, @Nullable Kind next) {
            this.key = key;
            this.name = Values.typeName(example);
            this.isDeclaration = example instanceof Declaration;
            this.isHeartbeat = example instanceof Heartbeat;
            this.next = next;
        }
    }

    private final long[] loads;
    private @Nullable Kind kinds;
    private @Nullable Kind latest;
    private long messages;
    private long heartbeats;
    private long failedSends;
    private long duplicated;
    private long delivered;
    private long lost;

    /** {@code loads} is shared by all tallies: only the thread that runs a processor writes that processor's slot. */
    Tally(long[] loads) {
        this.loads = loads;
    }

    /** Counts a send, and returns whether it counts as a message. */
    boolean sent(int position, Object message, Fate fate) {
        if (fate.failed()) {
            failedSends++;
            return false;
        }
        Kind kind = kindOf(message);
        if (kind.isHeartbeat) {
            heartbeats++;
            return false;
        }
        kind.sent++;
        messages++;
        loads[position]++;
        if (fate.copies() == 0) {
            lost++;
        } else {
            duplicated += fate.copies() - 1;
        }
        return true;
    }

    void arrived(int position, Object message, boolean atCrashedProcessor) {
        if (kindOf(message).isHeartbeat) {
            return;
        }
        if (atCrashedProcessor) {
            lost++;
        } else {
            delivered++;
            loads[position]++;
        }
    }

    long messages() {
        return messages;
    }

    /** Every send, whether or not it counts as a message. */
    long sends() {
        return messages + heartbeats + failedSends;
    }

    static Traffic sum(List<Tally> tallies, Collection<Traffic> reports, long[] loads, long held) {
        var total = new Tally(loads);
        Map<String, Long> counts = new TreeMap<>();
        long declarations = 0;
        for (Tally tally : tallies) {
            total.messages += tally.messages;
            total.heartbeats += tally.heartbeats;
            total.failedSends += tally.failedSends;
            total.duplicated += tally.duplicated;
            total.delivered += tally.delivered;
            total.lost += tally.lost;
            for (Kind kind = tally.kinds; kind != null; kind = kind.next) {
                if (kind.sent > 0) {
                    counts.merge(kind.name, kind.sent, Long::sum);
                }
                declarations += kind.isDeclaration ? kind.sent : 0;
            }
        }
        long heaviest = Arrays.stream(loads).max().orElse(0);
        for (Traffic report : reports) {
            total.messages += report.messages();
            total.heartbeats += report.heartbeats();
            total.failedSends += report.failedSends();
            total.duplicated += report.duplicated();
            total.delivered += report.delivered();
            total.lost += report.lost();
            report.byType().forEach((name, sent) -> counts.merge(name, sent, Long::sum));
            declarations += report.declarations();
            heaviest = Math.max(heaviest, report.maxPerProcessor());
        }
        Map<String, Long> byType = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEachOrdered(count -> byType.put(count.getKey(), count.getValue()));
        return new Traffic(
                total.messages,
                Collections.unmodifiableMap(byType),
                declarations,
                total.duplicated,
                total.delivered,
                total.lost,
                held,
                total.heartbeats,
                total.failedSends,
                heaviest);
    }

    // A protocol has a handful of message types, so a list beats a map. It also spares a failing test against a marker
    // interface on every message, which is slow on the JVM.
    private Kind kindOf(Object message) {
        Kind kind = latest;
        if (kind == null || kind.key != message.getClass()) {
            kind = find(message);
            latest = kind;
        }
        return kind;
    }

    private Kind find(Object message) {
        Object key = message instanceof Enum<?> ? message : message.getClass();
        for (Kind kind = kinds; kind != null; kind = kind.next) {
            if (kind.key == key) {
                return kind;
            }
        }
        var kind = new Kind(key, message, kinds);
        kinds = kind;
        return kind;
    }
}
