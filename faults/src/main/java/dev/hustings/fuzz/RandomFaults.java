package dev.hustings.fuzz;

import dev.hustings.algorithm.Assumptions;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Network;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Result;
import dev.hustings.random.Dice;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Served;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** Draws fault plans. Each fault that can end does so by itself, so a run finishes on a healed network. */
public final class RandomFaults {
    private static final int MOST_OF_A_KIND = 3;
    private static final int MOST_DEAD_LINKS = 100_000;
    private static final double HIGHEST_RATE = 0.4;
    private static final long LONGEST_WITH_TIMERS = Duration.ofSeconds(3).toNanos();

    private final Scenario<?> scenario;
    private final Network<?> network;
    private final Topology topology;
    private final int processors;
    private final Dice dice;
    private final List<Fault> drawn = new ArrayList<>();
    private final Set<Integer> crashing = new HashSet<>();
    private final Set<Integer> crashingServers = new HashSet<>();
    private final boolean timers;
    private boolean hasTooManyDeadLinks;

    private RandomFaults(Scenario<?> scenario) {
        this.scenario = scenario;
        this.network = scenario.network();
        this.topology = network.layout();
        this.processors = network.topology().size();
        this.dice = new Dice(network.seed(), "random faults");
        this.timers = network.algorithm().assumptions().timing() != Assumptions.Timing.NO_TIMERS;
    }

    /** The scenario with more faults, drawn from its seed within what its algorithm tolerates. */
    public static <R extends Result> Scenario<R> addTo(Scenario<R> scenario) {
        return addTo(scenario, Set.of());
    }

    /** As {@link #addTo(Scenario)}, and with faults of these kinds too, whether or not they are tolerated. */
    public static <R extends Result> Scenario<R> addTo(Scenario<R> scenario, Set<FaultKind> regardless) {
        if (regardless.contains(FaultKind.ALTERATION)) {
            throw new BadInputException("alterations cannot be drawn; name the message and its new fields in a fault");
        }
        Simulation.requireRoom(scenario.network().topology());
        var random = new RandomFaults(scenario);
        Scenario<R> faulty = scenario.plus(random.draw(regardless));
        // An algorithm may refuse more dead links than it tolerates, and yet claim to be safe under them.
        return random.hasTooManyDeadLinks ? faulty.withNetwork(faulty.network().force()) : faulty;
    }

    private List<Fault> draw(Set<FaultKind> regardless) {
        Setup<?> setup = Plan.of(scenario).setup();
        if (!scenario.hasDeadLinks()) {
            drawDeadLinks(setup.lineup(), regardless.contains(FaultKind.DEAD_LINK));
        }
        Map<FaultKind, Integer> planned = Plan.of(scenario).kinds();
        boolean restarts =
                regardless.contains(FaultKind.RESTART) || setup.tolerates(FaultKind.RESTART) == Tolerance.UNLIMITED;
        for (FaultKind kind : FaultKind.values()) {
            int room = Math.max(0, setup.tolerates(kind) - planned.getOrDefault(kind, 0));
            int count = regardless.contains(kind)
                    ? dice.below(MOST_OF_A_KIND + 1)
                    : room == 0 || dice.chance(0.5)
                            ? 0
                            : kind == FaultKind.CRASH
                                    ? upTo(Math.min(room, processors))
                                    : 1 + dice.below(Math.min(room, MOST_OF_A_KIND));
            // Crashes beyond the tolerated number must last, or the run might never be seen to break its assumptions.
            boolean mayEnd = restarts && (count <= room || regardless.contains(FaultKind.RESTART));
            for (int i = 0; i < count; i++) {
                // A restart is drawn as a crash that ends, and so needs crashes to be allowed.
                if (kind != FaultKind.RESTART || regardless.contains(kind)) {
                    fault(kind, mayEnd).map(this::sometime).ifPresent(drawn::add);
                }
            }
        }
        return drawn;
    }

    private void drawDeadLinks(Lineup lineup, boolean regardless) {
        int links = (int) Math.min(topology.linkCount(), MOST_DEAD_LINKS);
        int tolerated = mostDeadLinks(links);
        int most = regardless ? Math.min(links, 2 * tolerated + MOST_OF_A_KIND) : tolerated;
        // Where any number is tolerated the limit is no edge: with every link dead, nothing happens.
        int count = tolerated < links || links == 0
                ? upTo(most)
                : dice.chance(0.5) ? dice.below(links + 1) : (int) scattered(1, links + 1L) - 1;
        hasTooManyDeadLinks = count > tolerated;
        if (count > 0) {
            drawn.add(Faults.dead(Links.of(DeadLinkPlacement.draw(lineup, count, dice), topology)));
        }
    }

    /** An algorithm's tolerance may depend on the number of dead links, so the largest it accepts is searched for. */
    private int mostDeadLinks(int links) {
        int low = 0;
        int high = links;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (Setup.acceptsDeadLinks(network, middle)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private Optional<Fault> fault(FaultKind kind, boolean restarts) {
        if (kind == FaultKind.SERVER_CRASH) {
            return serverCrash();
        }
        int position = dice.below(kind == FaultKind.PAUSE ? topology.size() : processors);
        if (kind == FaultKind.CRASH || kind == FaultKind.RESTART) {
            boolean ends = kind == FaultKind.RESTART || (restarts && dice.chance(0.5));
            Fault crash = ends ? Faults.crash(position).lasting(span()) : Faults.crash(position);
            return crashing.size() + 1 < processors && crashing.add(position) ? Optional.of(crash) : Optional.empty();
        }
        if (kind == FaultKind.PAUSE) {
            return Optional.of(Faults.pause(position).lasting(span()));
        }
        if (topology.linkCount() == 0) {
            return Optional.empty();
        }
        Fault fault = switch (kind) {
            case CUT -> Faults.cut(oneLink());
            case PARTITION ->
                Faults.partition(LongStream.of(dice.sample(1 + dice.below((topology.size() + 1) / 2), topology.size()))
                        .mapToInt(side -> (int) side)
                        .toArray());
            case SUSPICION -> Faults.suspect(someLinks());
            case HOLD -> Faults.hold(someLinks());
            case LOSS -> Faults.lose(someLinks()).withRate(rate());
            case DELAY -> Faults.delay(someLinks(), span().dividedBy(10)).withJitter(span().dividedBy(10));
            case DUPLICATION -> Faults.duplicate(someLinks()).withRate(rate());
            case REORDERING ->
                Faults.reorder(someLinks()).by(span().dividedBy(10)).withRate(rate());
            default -> null;
        };
        return Optional.ofNullable(fault).map(transitory -> transitory.lasting(span()));
    }

    private Optional<Fault> serverCrash() {
        int servers = topology.size() - processors;
        return servers == 0
                ? Optional.empty()
                : Optional.of(processors + dice.below(servers))
                        .filter(crashingServers::add)
                        .map(Faults::crash);
    }

    private Links someLinks() {
        return switch (dice.below(3)) {
            case 0 -> Links.all();
            case 1 -> Links.around(dice.below(topology.size()));
            default -> oneLink();
        };
    }

    private Links oneLink() {
        Channel link = topology.link(dice.below(topology.linkCount()));
        int to = topology.receiver(link);
        return switch (dice.below(4)) {
            case 0 -> Links.oneWay(link.from(), to);
            case 1 -> Links.oneWay(to, link.from());
            default -> Links.between(link.from(), to);
        };
    }

    private Fault sometime(Fault fault) {
        if (dice.chance(0.25)) {
            return fault;
        }
        if (timers && dice.chance(0.5)) {
            Duration time = span();
            return time.compareTo(network.horizon().time()) > 0 ? fault : fault.at(time);
        }
        return fault.afterMessages((int) scattered(1, typicalMessages()));
    }

    private long typicalMessages() {
        return Math.min(Integer.MAX_VALUE, (timers || topology instanceof Served ? 200L : 20L) * topology.size());
    }

    /** A length of time, in whole microseconds, on the scale of the run: there a step takes one. */
    private Duration span() {
        long longest = timers ? LONGEST_WITH_TIMERS / 1000 : Math.min(typicalMessages(), 100_000);
        return Duration.ofNanos(1000 * scattered(timers ? 100 : 10, longest));
    }

    /** Each order of magnitude is as likely as another. */
    private long scattered(long least, long most) {
        return Math.round(least * StrictMath.pow((double) most / least, dice.fraction()));
    }

    private double rate() {
        return (1 + dice.below((int) (100 * HIGHEST_RATE))) / 100.0;
    }

    /** Often the limit itself, where algorithms are most likely to be wrong. */
    private int upTo(int limit) {
        return dice.chance(0.4) ? limit : dice.below(limit + 1);
    }
}
