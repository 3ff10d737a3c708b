package dev.hustings.cluster.engine;

import dev.hustings.cluster.engine.Report.Standing;
import dev.hustings.cluster.links.Station;
import dev.hustings.engine.Event;
import dev.hustings.engine.Wiring;
import dev.hustings.faults.Fault;
import dev.hustings.supervisor.Controls;
import dev.hustings.topology.Channel;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The nodes of a run, as the conductor commands them. Faults act through it as they do on a network in one JVM. */
final class Fleet implements Wiring, Controls.Reach {
    private record Survey(Map<Integer, Standing> answers, Consumer<Collection<Standing>> then) {}

    private final Station station;
    private final Placement placement;
    private final RestDetector rest;
    private final Set<Integer> live = new TreeSet<>();
    private final Deque<Survey> surveys = new ArrayDeque<>();
    private boolean unconfirmedOrders;
    private long startNanos = System.nanoTime();

    Fleet(Station station, Placement placement, int nodes) {
        this.station = station;
        this.placement = placement;
        this.rest = new RestDetector(nodes);
        IntStream.rangeClosed(1, nodes).forEach(live::add);
    }

    long startClock() {
        startNanos = System.nanoTime();
        return startNanos;
    }

    @Override
    public long nanos() {
        return System.nanoTime() - startNanos;
    }

    @Override
    public void post(int position, Event event) {
        tell(placement.nodeOf(position), new Order.Post(position, event));
        unconfirmedOrders = true;
    }

    @Override
    public void setPaused(int position, boolean paused) {
        tell(placement.nodeOf(position), new Order.Pause(position, paused));
        unconfirmedOrders = true;
    }

    void tellAll(Order order) {
        live.forEach(node -> tell(node, order));
        unconfirmedOrders = true;
    }

    void tell(int node, Order order) {
        station.send(node, order);
        if (!(order instanceof Order.Prepare)) {
            rest.ordered(node);
        }
    }

    static long held(Collection<Standing> answers) {
        return answers.stream().mapToLong(standing -> standing.traffic().held()).sum();
    }

    @Override
    public void requireInjectable(Fault fault) {
        Order.Change.requireTravels(fault);
    }

    @Override
    public void countHeld(LongConsumer then) {
        survey(Order.Survey.PLAIN, answers -> then.accept(held(answers)));
    }

    @Override
    public void measure(Channel channel, BiConsumer<Long, Integer> then) {
        survey(
                new Order.Survey(List.of(), Optional.of(channel)),
                answers -> then.accept(
                        answers.stream().mapToLong(Standing::keptBack).sum(),
                        answers.stream().mapToInt(Standing::depth).sum()));
    }

    @Override
    public void whenObeyed(Runnable then) {
        if (unconfirmedOrders || !surveys.isEmpty()) {
            survey(Order.Survey.PLAIN, answers -> then.run());
        } else {
            then.run();
        }
    }

    void survey(Order.Survey survey, Consumer<Collection<Standing>> then) {
        tellAll(survey);
        unconfirmedOrders = false;
        surveys.add(new Survey(new TreeMap<>(), then));
        completeSurveys();
    }

    /** A node answers surveys in the order they were sent. */
    void answered(int node, Standing standing) {
        surveys.stream()
                .filter(survey -> !survey.answers().containsKey(node))
                .findFirst()
                .ifPresent(survey -> survey.answers().put(node, standing));
        completeSurveys();
    }

    void rested(int node, Report.Rest counts) {
        rest.rested(node, counts);
    }

    boolean isAtRest() {
        return surveys.isEmpty() && rest.isAtRest();
    }

    boolean isLive(int node) {
        return live.contains(node);
    }

    /** Waits for the node no more. */
    void lose(int node) {
        live.remove(node);
        completeSurveys();
    }

    long processorsOn(int node) {
        return placement.countOn(node);
    }

    private void completeSurveys() {
        while (!surveys.isEmpty() && surveys.element().answers().keySet().containsAll(live)) {
            Survey done = surveys.remove();
            done.then().accept(done.answers().values());
        }
    }
}
