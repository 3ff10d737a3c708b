package dev.hustings.benchmarks.failover;

import dev.hustings.input.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Reads what the soak's nodes print. It is the fenced store, and the judge of leases and of the order. Thread-safe. */
final class Witness {
    /** One process. */
    final class Life {
        private final int node;
        private long held;
        private long follows;
        private long position;
        private boolean recovered;

        private Life(int node) {
            this.node = node;
        }

        void heard(String line) {
            read(this, line.split(" ", -1));
        }
    }

    /** The lease was certainly valid at some time up to {@code from}, and at some time since {@code until}. */
    private static final class Reign {
        final int node;
        long from = Long.MAX_VALUE;
        long until = Long.MIN_VALUE;

        Reign(int node) {
            this.node = node;
        }
    }

    private final Map<Integer, Life> lives = new HashMap<>();
    private final NavigableMap<Long, Reign> reigns = new TreeMap<>();
    private final NavigableMap<Long, String> order = new TreeMap<>();
    private final Set<Long> gainedTokens = new HashSet<>();
    private final List<String> faults = new ArrayList<>();
    private long highestToken;
    private long accepted;
    private long refused;
    private long losses;
    private long ordered;

    synchronized Life born(int node) {
        var life = new Life(node);
        lives.put(node, life);
        return life;
    }

    /** The group keeps no payloads on disk, so when every member has been killed it starts a new order. */
    synchronized void everyoneDied() {
        judgeOrder();
        order.clear();
    }

    /** A test of whether, from now on, the store has accepted a write and every node has caught up with the rest. */
    synchronized BooleanSupplier recovery() {
        long writes = accepted;
        long delivered = order.isEmpty() ? 0 : order.lastKey() + 1;
        return () -> hasPassed(writes, delivered);
    }

    synchronized int leader() {
        return reigns.lastEntry().getValue().node;
    }

    synchronized long changes() {
        return reigns.size() + losses;
    }

    synchronized String standing() {
        return Text.some(
                lives.values(),
                life -> "node " + life.node + " follows token " + life.follows + ", has delivered " + life.position
                        + (life.recovered ? "" : " and has not recovered"));
    }

    synchronized void fault(String what) {
        faults.add(what);
    }

    /** What was broken. Call it once, at the end. */
    synchronized List<String> verdict() {
        judgeOrder();
        long latest = Long.MIN_VALUE;
        for (var reign : reigns.entrySet()) {
            if (reign.getValue().from <= latest) {
                fault("token " + reign.getKey() + " was valid before the lease of a lower token had ended");
            }
            latest = Math.max(latest, reign.getValue().until);
        }
        return List.copyOf(faults);
    }

    @Override
    public synchronized String toString() {
        return Text.counted(reigns.size(), "term") + "; the store accepted " + Text.counted(accepted, "write")
                + " and refused " + Text.grouped(refused) + " as stale; " + Text.counted(ordered, "message")
                + " in the final order";
    }

    private synchronized boolean hasPassed(long writes, long delivered) {
        return accepted > writes
                && lives.values().stream()
                        .allMatch(life ->
                                life.recovered && life.position > delivered && life.follows == reigns.lastKey());
    }

    private synchronized void read(Life life, String[] words) {
        long number = words.length > 1 && words[1].matches("\\d+") ? Long.parseLong(words[1]) : 0;
        switch (words[0]) {
            case "gained" -> gained(life, number);
            case "lost" -> lost(life, number);
            case "valid" -> valid(life, number, Long.parseLong(words[2]), Long.parseLong(words[3]));
            case "write" -> write(number);
            case "follows" -> life.follows = number;
            case "delivered" -> delivered(life, number, words[2] + " " + words[3]);
            case "restored" -> life.position = number;
            case "recovered" -> life.recovered = true;
            default -> System.err.println(String.join(" ", words));
        }
    }

    private void gained(Life life, long token) {
        Reign reign = reigns.computeIfAbsent(token, unused -> new Reign(life.node));
        if (life.held != 0 || reign.node != life.node || !gainedTokens.add(token)) {
            fault("node " + life.node + " gained token " + token + ", which was used already or followed no loss");
        }
        life.held = token;
    }

    private void lost(Life life, long token) {
        if (life.held != token) {
            fault("node " + life.node + " lost token " + token + ", which it did not hold");
        }
        life.held = 0;
        losses++;
    }

    private void valid(Life life, long token, long before, long after) {
        Reign reign = reigns.computeIfAbsent(token, unused -> new Reign(life.node));
        reign.from = Math.min(reign.from, after);
        reign.until = Math.max(reign.until, before);
        if (reign.node != life.node) {
            fault("token " + token + " was valid on two nodes");
        }
    }

    private void write(long token) {
        if (token >= highestToken) {
            highestToken = token;
            accepted++;
        } else {
            refused++;
        }
    }

    private void delivered(Life life, long position, String what) {
        String first = order.computeIfAbsent(position, unused -> what);
        if (position != life.position || !first.equals(what)) {
            fault("node " + life.node + " delivered " + what + " at " + position + ", where it was due at "
                    + life.position + " and the order has " + first);
        }
        life.position = position + 1;
    }

    /** Each sender's messages come once and in their order, with none left out. */
    private void judgeOrder() {
        Map<String, Long> next = new HashMap<>();
        for (String delivery : order.values()) {
            String[] parts = delivery.split("[: ]", -1);
            if (Long.parseLong(parts[1]) != next.merge(parts[0], 1L, Long::sum) - 1) {
                fault("message " + parts[0] + ":" + parts[1] + " is out of its sender's order");
                break;
            }
        }
        ordered += order.size();
    }
}
