package dev.hustings.faults;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the entries of a fault plan. Each takes effect at the start unless it is given a trigger. */
public final class Faults {
    /** In place of a position: the processor whose message or output triggered the fault. */
    public static final int SOURCE = Integer.MIN_VALUE;

    private static final Duration REORDERING_WINDOW = Duration.ofMillis(10);

    private Faults() {}

    /** A link that is dead both ways from the start. Whether it is silent is part of the algorithm's model. */
    public static Fault deadLink(int first, int second) {
        return dead(Links.between(first, second));
    }

    /** Links that are dead both ways from the start; they are listed, or {@link Links#random drawn}. */
    public static Fault dead(Links links) {
        return new Fault(Verb.DEAD, links);
    }

    /** Drops everything on this link, both ways. */
    public static Fault cut(int first, int second) {
        return cut(Links.between(first, second));
    }

    /** Drops everything on these links, until they {@link #heal}. */
    public static Fault cut(Links links) {
        return new Fault(Verb.CUT, links);
    }

    /** Cuts these processors off from the rest. */
    public static Fault partition(int... side) {
        return partition(List.of(IntStream.of(side).boxed().collect(Collectors.toSet())));
    }

    /** Cuts every link between different groups. Processors that are in no group form one more. */
    public static Fault partition(List<Set<Integer>> groups) {
        return new Fault(Verb.PARTITION, Links.across(groups));
    }

    /** Ends every fault on these links, and lets go of the messages that they keep back. */
    public static Fault heal(Links links) {
        return new Fault(Verb.HEAL, links);
    }

    /** Keeps messages back, in order, until a {@link #release} or a {@link #heal}. */
    public static Fault hold(Links links) {
        return new Fault(Verb.HOLD, links);
    }

    /** Ends the holds on these links, and delivers what they kept back, in order. */
    public static Fault release(Links links) {
        return new Fault(Verb.RELEASE, links);
    }

    /** Silently drops messages: all of them, unless narrowed {@link Fault#withRate by rate} or {@link Fault#ofType type}. */
    public static Fault lose(Links links) {
        return new Fault(Verb.LOSE, links);
    }

    /** Makes messages late. The link stays FIFO. */
    public static Fault delay(Links links, Duration delay) {
        return new Fault(Verb.DELAY, links).by(delay);
    }

    /** Delivers messages twice. */
    public static Fault duplicate(Links links) {
        return new Fault(Verb.DUPLICATE, links);
    }

    /** Keeps messages back for a random time, up to 10 ms unless {@link Fault#by set}, and lets later ones pass them. */
    public static Fault reorder(Links links) {
        return new Fault(Verb.REORDER, links).by(REORDERING_WINDOW);
    }

    /** Replaces messages of this type. The change must be a pure function. */
    public static <T> Fault alter(Links links, Class<T> type, UnaryOperator<T> change) {
        Fault fault = new Fault(Verb.ALTER, links).ofType(type);
        return fault.with(
                "set",
                fault.manner()
                        .altering(message -> type.isInstance(message) ? change.apply(type.cast(message)) : message));
    }

    /** Makes one processor suspect that a neighbour has crashed, until {@link #trust}. Messages flow as before. */
    public static Fault suspect(int suspecter, int suspect) {
        return suspect(Links.oneWay(suspecter, suspect));
    }

    /** The sender of each of these links suspects its receiver. */
    public static Fault suspect(Links links) {
        return new Fault(Verb.SUSPECT, links);
    }

    /** Ends the suspicions that were injected along these links. A {@link #heal} does so too. */
    public static Fault trust(Links links) {
        return new Fault(Verb.TRUST, links);
    }

    /** The processor loses its state and timers. Messages that reach it are lost until it restarts. */
    public static Fault crash(int position) {
        return new Fault(Verb.CRASH, new Target.Processor(position));
    }

    /** The processor starts as a new incarnation, with only its last save. Old messages may still reach it. */
    public static Fault restart(int position) {
        return new Fault(Verb.RESTART, new Target.Processor(position));
    }

    /** The processor freezes. Its messages and timers wait for it. */
    public static Fault pause(int position) {
        return new Fault(Verb.PAUSE, new Target.Processor(position));
    }

    /** Ends a {@link #pause}. The processor first handles what reached it meanwhile. */
    public static Fault resume(int position) {
        return new Fault(Verb.RESUME, new Target.Processor(position));
    }
}
