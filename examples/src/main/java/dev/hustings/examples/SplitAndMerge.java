package dev.hustings.examples;

import dev.hustings.actors.OwnSystem;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import dev.hustings.views.GroupEvent;
import dev.hustings.views.Views;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Five members on real actors keep a shared notice board. A partition splits them, each side pins a notice of its own,
 * and after the heal they merge their boards.
 */
public final class SplitAndMerge {
    private static final Logger LOG = LoggerFactory.getLogger(SplitAndMerge.class);
    private static final int SIZE = 5;
    private static final List<String> NOTICES = List.of("left", "right");

    /** What the member at a position has told its application. */
    public record Told(int position, GroupEvent event) {}

    private final ActorRef<FaultSupervisor.Command> group;
    private final ActorContext<Told> context;
    private final Consumer<List<Set<String>>> report;
    private final List<Set<String>> boards =
            Stream.<Set<String>>generate(TreeSet::new).limit(SIZE).toList();
    private final int[] viewSizes = new int[SIZE];
    private boolean healed;

    private SplitAndMerge(ActorContext<Told> context, Consumer<List<Set<String>>> report) {
        this.context = context;
        this.report = report;
        ActorRef<Told> self = context.getSelf();
        Observer events = new Observer() {
            @Override
            public void output(int position, Object output) {
                self.tell(new Told(position, (GroupEvent) output));
            }
        };
        var scenario = Scenario.of(Views.strongForApplications(), Topology.complete(SIZE), Faults.partition(0, 1));
        group = context.spawn(FaultSupervisor.open(scenario, events, outcome -> {}), "group");
    }

    /** Tells the story, reports each member's board once all are whole again, and stops. */
    public static Behavior<Told> create(Consumer<List<Set<String>>> report) {
        return Behaviors.setup(context -> Behaviors.receiveMessage(new SplitAndMerge(context, report)::on));
    }

    public static void main(String[] args) {
        LOG.info("The boards in the end: {}", OwnSystem.await(SplitAndMerge::create));
    }

    private Behavior<Told> on(Told told) {
        Set<String> board = boards.get(told.position());
        if (told.event() instanceof GroupEvent.Installed installed) {
            LOG.info("{} installs {}", installed.me(), installed.view());
            viewSizes[told.position()] = installed.view().size();
            if (!installed.newcomers().isEmpty()) {
                // Newcomers have missed what was said without them. A board is small, so it is its own snapshot.
                multicast(told.position(), board);
            } else if (installed.view().size() < SIZE
                    && installed.view().members().get(0).equals(installed.me())) {
                multicast(told.position(), List.of(NOTICES.get(told.position() < 2 ? 0 : 1)));
            }
        } else if (told.event() instanceof GroupEvent.Delivered delivered) {
            delivered.payloads().forEach(notice -> board.add(notice.text()));
        }
        return steer();
    }

    private Behavior<Told> steer() {
        if (!healed && boards.stream().noneMatch(Set::isEmpty)) {
            LOG.info("The boards while apart: {}", boards);
            healed = true;
            group.tell(new FaultSupervisor.Inject(
                    Faults.heal(Links.all()), context.getSystem().ignoreRef()));
        }
        if (IntStream.of(viewSizes).allMatch(size -> size == SIZE)
                && boards.stream().allMatch(board -> board.containsAll(NOTICES))) {
            report.accept(boards);
            return Behaviors.stopped();
        }
        return Behaviors.same();
    }

    private void multicast(int position, Collection<String> notices) {
        var multicast = new Multicast(notices.stream().map(Payload::of).toList());
        group.tell(new FaultSupervisor.Give(
                position, multicast, context.getSystem().ignoreRef()));
    }
}
