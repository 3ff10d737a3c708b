package dev.hustings.algorithm;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Protocol;
import dev.hustings.topology.Shape;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A protocol with its name, assumptions, problem and bound. Immutable.
 *
 * @param problem what it solves, whatever its settings
 * @param task the problem by which one run is judged, where that depends on the settings
 * @param servers the names of the servers that it brings to a run
 * @param options the settings that it understands, each with its meaning
 * @param settings the values that the user gave to some of them
 * @param checkSettings the values that the checker gives to those that the user left unset
 * @param <R> what a run of it amounts to
 */
public record Algorithm<R extends Result>(
        String name,
        String source,
        Problem<?, R> problem,
        Function<Knowledge, Problem<?, R>> task,
        Function<Knowledge, List<String>> servers,
        Assumptions assumptions,
        Optional<Bound> bound,
        Map<String, String> options,
        Map<String, String> settings,
        Map<String, String> checkSettings,
        Function<Knowledge, Protocol<?, ?, ?>> protocol) {

    /** Starts to describe an algorithm that solves {@code problem}. */
    public static <O, R extends Result> Builder<O, R> named(String name, Problem<O, R> problem) {
        return new Builder<>(name, problem);
    }

    /** The same algorithm with one of its options set. */
    public Algorithm<R> with(String key, Object value) {
        if (options.isEmpty()) {
            throw new BadInputException(name + " takes no settings, but " + Text.quoted(key) + " was set");
        }
        SortedMap<String, String> changed = new TreeMap<>(settings);
        changed.put(Names.find(name + " setting", key, options.keySet(), option -> option), value.toString());
        return new Algorithm<>(
                name,
                source,
                problem,
                task,
                servers,
                assumptions,
                bound,
                options,
                Collections.unmodifiableMap(changed),
                checkSettings,
                protocol);
    }

    /** The same algorithm with the settings that keep an exhaustive check finite, unless the user chose others. */
    public Algorithm<R> forChecking() {
        Algorithm<R> finite = this;
        for (var setting : checkSettings.entrySet()) {
            finite =
                    settings.containsKey(setting.getKey()) ? finite : finite.with(setting.getKey(), setting.getValue());
        }
        return finite;
    }

    @Override
    public String toString() {
        return settings.isEmpty() ? name : name + " " + settings;
    }

    /** By default an algorithm runs on any graph, knows only its own id, sets no timers and tolerates no faults. */
    public static final class Builder<O, R extends Result> {
        private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9-]*");

        private final String name;
        private final Problem<O, R> problem;
        private final Map<String, String> options = new LinkedHashMap<>();
        private final Map<String, String> checkSettings = new HashMap<>();
        private Function<Knowledge, Problem<O, R>> task;
        private Function<Knowledge, List<String>> servers = known -> List.of();
        private String source = "";
        private Shape shape = Shape.ANY;
        private String knowledge = "nothing";
        private Set<Grant> grants = Set.of();
        private String faults = "no faults";
        private Function<Knowledge, Tolerance> tolerance = known -> Tolerance.NONE;
        private Set<FaultKind> safeUnder = Set.of();
        private boolean detectsFailedSends;
        private boolean runsUntilStopped;
        private Assumptions.Timing timing = Assumptions.Timing.NO_TIMERS;
        private Optional<Bound> bound = Optional.empty();

        private Builder(String name, Problem<O, R> problem) {
            if (!NAME.matcher(name).matches()) {
                throw new BadInputException(
                        "an algorithm's name is letters, digits and hyphens, not " + Text.quoted(name));
            }
            this.name = name;
            this.problem = problem;
            this.task = known -> problem;
        }

        /** Who published it, and where. */
        public Builder<O, R> source(String source) {
            this.source = source;
            return this;
        }

        public Builder<O, R> runsOn(Shape shape) {
            this.shape = shape;
            return this;
        }

        /** Judges each run by a problem that depends on the settings, such as the number of names in renaming. */
        public Builder<O, R> judgedBy(Function<Knowledge, Problem<O, R>> task) {
            this.task = task;
            return this;
        }

        /**
         * Adds servers of these names, such as a shared memory, to each run. Processors are then {@linkplain
         * dev.hustings.topology.Served linked to the servers alone}. A server runs the same protocol, at a position
         * past the last processor, and sleeps until a message reaches it. It makes no outputs and owes no goal, and
         * its crashes count apart, as {@link FaultKind#SERVER_CRASH}.
         */
        public Builder<O, R> servedBy(Function<Knowledge, List<String>> servers) {
            this.servers = servers;
            return this;
        }

        /** What processors know besides their own id, in words, and the grants that this needs. */
        public Builder<O, R> knows(String knowledge, Grant... grants) {
            this.knowledge = knowledge;
            this.grants = Set.of(grants);
            return this;
        }

        /** A setting that users may give, and that the protocol's factory reads from its {@link Knowledge}. */
        public Builder<O, R> option(String key, String meaning) {
            options.put(key, meaning);
            return this;
        }

        /** The value of an option under the checker, such as a limit on rounds, unless the user sets it. */
        public Builder<O, R> whenChecked(String key, Object value) {
            checkSettings.put(key, value.toString());
            return this;
        }

        /** The faults under which it still reaches its goal, in words and in numbers. */
        public Builder<O, R> tolerates(String faults, Function<Knowledge, Tolerance> tolerance) {
            this.faults = faults;
            this.tolerance = tolerance;
            return this;
        }

        /** Faults that may stall it, in any number, but never break a property. */
        public Builder<O, R> safeUnder(FaultKind... kinds) {
            this.safeUnder = Set.of(kinds);
            return this;
        }

        /** A send on a dead link comes back to its sender as {@link Protocol#sendFailed}. */
        public Builder<O, R> detectsFailedSends() {
            this.detectsFailedSends = true;
            return this;
        }

        /** It sets timers, and is right whenever they fire. The checker fires them at every moment. */
        public Builder<O, R> usesTimers() {
            this.timing = Assumptions.Timing.UNTRUSTED_TIMERS;
            return this;
        }

        /** It relies on messages being quicker than its timers. The checker fires those when nothing else is left. */
        public Builder<O, R> trustsTimeouts() {
            this.timing = Assumptions.Timing.TRUSTED_TIMEOUTS;
            return this;
        }

        /** It serves an application for as long as that likes, so its runs have no horizon unless they are given one. */
        public Builder<O, R> runsUntilStopped() {
            this.runsUntilStopped = true;
            return this;
        }

        /** The most messages it sends, declarations included. */
        public Builder<O, R> bound(String formula, Bound.Limit limit) {
            this.bound = Optional.of(new Bound(formula, limit));
            return this;
        }

        /** Completes the algorithm with a protocol that needs no shared knowledge. */
        public Algorithm<R> build(Protocol<?, ?, ? extends O> protocol) {
            return build(known -> protocol);
        }

        /** Completes the algorithm with a factory, which checks the knowledge and gives the protocol its share. */
        public Algorithm<R> build(Function<Knowledge, Protocol<?, ?, ? extends O>> protocol) {
            var assumptions = new Assumptions(
                    shape,
                    knowledge,
                    grants,
                    faults,
                    tolerance,
                    safeUnder,
                    detectsFailedSends,
                    timing,
                    runsUntilStopped);
            var fixedOptions = Collections.unmodifiableMap(new LinkedHashMap<>(options));
            return new Algorithm<>(
                    name,
                    source,
                    problem,
                    task::apply,
                    servers,
                    assumptions,
                    bound,
                    fixedOptions,
                    Map.of(),
                    Map.copyOf(checkSettings),
                    protocol::apply);
        }
    }
}
