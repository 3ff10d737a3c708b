package dev.hustings.injection;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Fate;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Manner;
import dev.hustings.faults.Verb;
import java.util.List;
import java.util.stream.Stream;

/**
 * The faults that are in force on one direction of a link, and what they do to a message. Immutable.
 *
 * @param suspected whether the sender is made to suspect the receiver
 * @param rules the faults that strike single messages, in the order they took effect
 */
public record LinkState(Severance dead, Severance cut, boolean held, boolean suspected, List<Fault> rules) {
    public static final LinkState HEALTHY = new LinkState(Severance.NONE, Severance.NONE, false, false, List.of());

    /** Whether a link is severed, and if so whether its senders are told. */
    public enum Severance {
        NONE,
        SILENT,
        REPORTING
    }

    /**
     * The way that one message takes.
     *
     * @param strays whether later messages may pass it while it is delayed
     */
    public record Passage(Fate fate, long delayNanos, boolean strays) {}

    private static final Passage LOST = new Passage(Fate.LOST, 0, false);
    private static final Passage FAILED = new Passage(Fate.FAILS, 0, false);

    public boolean isHealthy() {
        return !isSevered() && !held && !suspected && rules.isEmpty();
    }

    public boolean isSevered() {
        return dead != Severance.NONE || cut != Severance.NONE;
    }

    /** Whether a send fails and is reported. */
    public boolean reports() {
        return (dead != Severance.NONE ? dead : cut) == Severance.REPORTING;
    }

    public boolean has(Verb verb) {
        return rules.stream().anyMatch(rule -> rule.verb() == verb);
    }

    public Passage decide(Object message, Chance chance) {
        if (isSevered()) {
            return reports() ? FAILED : LOST;
        }
        Object arriving = message;
        int copies = 1;
        long delay = 0;
        boolean strays = false;
        for (Fault rule : rules) {
            Manner manner = rule.manner();
            double rate = manner.rate();
            if (rate == 0 || !manner.filter().accepts(message) || (rate < 1 && !chance.happens(rate))) {
                continue;
            }
            switch (rule.verb()) {
                case LOSE -> {
                    return LOST;
                }
                case DUPLICATE -> copies = 2;
                case DELAY ->
                    delay += manner.by().toNanos() + chance.upTo(manner.jitter().toNanos());
                case REORDER -> {
                    strays = true;
                    delay += chance.upTo(manner.by().toNanos());
                }
                default -> arriving = requireNonNull(manner.alteration().apply(arriving), "an altered message");
            }
        }
        return new Passage(new Fate(copies, false, arriving.equals(message) ? null : arriving), delay, strays);
    }

    /** {@code detects} is whether the algorithm's model reports failed sends. */
    LinkState after(Action action, boolean detects) {
        Fault fault = action.fault();
        Severance severed = action.lifts()
                ? Severance.NONE
                : fault.manner().reports().orElse(detects) ? Severance.REPORTING : Severance.SILENT;
        return switch (fault.verb()) {
            case HEAL -> HEALTHY;
            case DEAD -> new LinkState(severed, cut, held, suspected, rules);
            case CUT, PARTITION -> new LinkState(dead, severed, held, suspected, rules);
            case HOLD, RELEASE ->
                new LinkState(dead, cut, fault.verb() == Verb.HOLD && !action.lifts(), suspected, rules);
            case SUSPECT, TRUST ->
                new LinkState(dead, cut, held, fault.verb() == Verb.SUSPECT && !action.lifts(), rules);
            default -> {
                Stream<Fault> others = rules.stream().filter(rule -> !overwrites(fault, rule));
                Stream<Fault> added = action.lifts() ? Stream.empty() : Stream.of(fault);
                yield new LinkState(
                        dead, cut, held, suspected, Stream.concat(others, added).toList());
            }
        };
    }

    /** Whether, on a link that both cover, the later fault leaves no trace of the earlier. */
    static boolean overwrites(Fault later, Fault earlier) {
        return later.verb() == Verb.HEAL
                || (slot(later) == slot(earlier)
                        && later.manner().filter().equals(earlier.manner().filter()));
    }

    private static Verb slot(Fault fault) {
        return switch (fault.verb()) {
            case PARTITION -> Verb.CUT;
            case RELEASE -> Verb.HOLD;
            case TRUST -> Verb.SUSPECT;
            default -> fault.verb();
        };
    }
}
