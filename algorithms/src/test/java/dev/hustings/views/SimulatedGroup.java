package dev.hustings.views;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Input;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Topology;
import dev.hustings.views.GroupMessage.Status;
import dev.hustings.views.history.Property;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A group in the simulator, with the test as its application. */
final class SimulatedGroup implements Observer {
    /** One message delay. */
    static final Duration DELAY = Duration.ofMillis(1);

    static final Duration TICK = Duration.ofMillis(100);

    /** Long enough to notice any fault or heal, and to change views. */
    static final Duration SETTLING = Duration.ofSeconds(2);

    private final List<List<GroupEvent>> events = new ArrayList<>();
    private final Map<Integer, Endpoint<?, ?>> states = new HashMap<>();
    private final Simulation<GroupResult> simulation;
    private Duration now = Duration.ZERO;
    private Duration installedAt = Duration.ZERO;

    SimulatedGroup(Views.Membership membership, int size, String... settings) {
        this(membership, membership == Views.Membership.STRONG ? Property.STRONG : Property.QUASI, size, settings);
    }

    /** Each setting is "key=value". The group has run for a tick when this returns. */
    SimulatedGroup(
            Function<GroupSettings, GroupProtocol<?, ?>> membership,
            Set<Property> promised,
            int size,
            String... settings) {
        Algorithm<GroupResult> algorithm = Views.group("group", promised, given -> spied(membership.apply(given)))
                .with("workload", "none");
        for (String setting : settings) {
            algorithm = algorithm.with(setting.replaceFirst("=.*", ""), setting.replaceFirst(".*=", ""));
        }
        IntStream.range(0, size).forEach(position -> events.add(new ArrayList<>()));
        var network = Network.of(algorithm, Topology.complete(size))
                .withSeed(1)
                .withHorizon(Horizon.NEVER.withMessages(5_000_000));
        simulation = new Simulation<>(Scenario.of(network), Latency.of(DELAY, 0, Duration.ZERO), this);
        run(TICK);
    }

    @Override
    public void output(int position, Object output) {
        events.get(position).add((GroupEvent) output);
        if (output instanceof GroupEvent.Installed) {
            installedAt = now;
        }
    }

    SimulatedGroup give(int position, Input input) {
        simulation.give(position, input);
        return this;
    }

    SimulatedGroup multicast(int position, String... texts) {
        Stream.of(texts).forEach(text -> give(position, Multicast.of(text)));
        return this;
    }

    SimulatedGroup inject(Fault... faults) {
        Stream.of(faults).forEach(simulation::inject);
        return this;
    }

    SimulatedGroup heal() {
        return inject(Faults.heal(Links.all()));
    }

    /** Runs up to the first step that is at least this much later. */
    SimulatedGroup run(Duration span) {
        Duration end = now.plus(span);
        return until(() -> now.compareTo(end) >= 0);
    }

    SimulatedGroup settle() {
        return run(SETTLING);
    }

    /** Runs until this many messages of the type have been sent in all. */
    SimulatedGroup untilSent(int count, Class<?> type) {
        return until(() -> sent(type) >= count);
    }

    SimulatedGroup until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(simulation.step()).as("the run goes on").isTrue();
        }
        return this;
    }

    long sent(Class<?> type) {
        return simulation.traffic().byType().getOrDefault(type.getSimpleName(), 0L);
    }

    Duration now() {
        return now;
    }

    /** How many message delays passed from then until the last installation of a view. */
    long delaysToInstall(Duration since) {
        return installedAt.minus(since).dividedBy(DELAY);
    }

    Endpoint<?, ?> state(int position) {
        return requireNonNull(states.get(position));
    }

    <T> List<T> events(int position, Class<T> type) {
        return events.get(position).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** The members of each view that the position has installed, such as "p0 p2.1". */
    List<String> views(int position) {
        return events(position, GroupEvent.Installed.class).stream()
                .map(SimulatedGroup::members)
                .toList();
    }

    String view(int position) {
        List<String> views = views(position);
        return views.get(views.size() - 1);
    }

    /** Views in brackets and deliveries as their texts, in order. */
    List<String> story(int position) {
        return events.get(position).stream()
                .flatMap(event -> event instanceof GroupEvent.Delivered run
                        ? run.payloads().stream().map(Payload::text)
                        : event instanceof GroupEvent.Installed installed
                                ? Stream.of("[" + members(installed) + "]")
                                : Stream.empty())
                .toList();
    }

    /** Ends the run by crashing everyone, and returns the property that it has broken. */
    Optional<String> broken() {
        IntStream.range(0, events.size()).forEach(position -> inject(Faults.crash(position)));
        return simulation.finish().diagnosis().violation().map(Violation::property);
    }

    private static String members(GroupEvent.Installed installed) {
        return installed.view().members().stream().map(Member::toString).collect(joining(" "));
    }

    private <S extends Status, C> GroupProtocol<S, C> spied(GroupProtocol<S, C> protocol) {
        return new GroupProtocol<>(protocol.settings(), protocol.initial(), (state, settings, effects) -> {
            now = effects.now();
            states.put(state.me().position(), state);
            return protocol.steps().begin(state, settings, effects);
        });
    }
}
