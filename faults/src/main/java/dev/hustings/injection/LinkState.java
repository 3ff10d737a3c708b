package dev.hustings.injection;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Fate;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Manner;
import dev.hustings.faults.Verb;
import java.util.ArrayList;
import java.util.List;

/**
 * The faults that are in force on one direction of a link, and what they do to a message. Immutable.
 *
 * @param suspected whether the sender is made to suspect the receiver
 * @param faults all that are in force, in the order they took effect; the other fields follow from them
 */
public record LinkState(Severance dead, Severance cut, boolean held, boolean suspected, List<Fault> faults) {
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
        return faults.isEmpty();
    }

    public boolean isSevered() {
        return dead != Severance.NONE || cut != Severance.NONE;
    }

    /** Whether a send fails and is reported. */
    public boolean reports() {
        return (dead != Severance.NONE ? dead : cut) == Severance.REPORTING;
    }

    public boolean has(Verb verb) {
        return faults.stream().anyMatch(rule -> rule.verb() == verb);
    }

    public Passage decide(Object message, Chance chance) {
        if (isSevered()) {
            return reports() ? FAILED : LOST;
        }
        Object arriving = message;
        int copies = 1;
        long delay = 0;
        boolean strays = false;
        for (Fault rule : faults) {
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
                case ALTER -> arriving = requireNonNull(manner.alteration().apply(arriving), "an altered message");
                default -> {}
            }
        }
        return new Passage(new Fate(copies, false, arriving.equals(message) ? null : arriving), delay, strays);
    }

    /** {@code detects} is whether the algorithm's model reports failed sends. */
    LinkState after(Action action, boolean detects) {
        Fault fault = action.fault();
        List<Fault> inForce = new ArrayList<>(faults);
        if (action.lifts()) {
            inForce.remove(fault);
        } else {
            inForce.removeIf(earlier -> supersedes(fault, earlier));
            if (fault.verb().kind().isPresent()) {
                inForce.add(fault);
            }
        }
        return under(inForce, detects);
    }

    /** Whether, on a link that both cover, the later fault ends the earlier or merely repeats it. Others add up. */
    static boolean supersedes(Fault later, Fault earlier) {
        return switch (later.verb()) {
            case HEAL -> true;
            case RELEASE -> earlier.verb() == Verb.HOLD;
            case TRUST -> earlier.verb() == Verb.SUSPECT;
            default -> later.duration().isEmpty() && later.equals(earlier);
        };
    }

    private static LinkState under(List<Fault> faults, boolean detects) {
        Severance dead = Severance.NONE;
        Severance cut = Severance.NONE;
        boolean held = false;
        boolean suspected = false;
        for (Fault fault : faults) {
            Severance severed = fault.manner().reports().orElse(detects) ? Severance.REPORTING : Severance.SILENT;
            switch (fault.verb()) {
                case DEAD -> dead = severed;
                case CUT, PARTITION -> cut = severed;
                case HOLD -> held = true;
                case SUSPECT -> suspected = true;
                default -> {}
            }
        }
        return new LinkState(dead, cut, held, suspected, List.copyOf(faults));
    }
}
