package dev.hustings.views;

import static java.util.Objects.requireNonNull;

import dev.hustings.consensus.Ballot;
import dev.hustings.layers.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** The messages by which the strong protocol changes views. An attempt is known by the view that it would install. */
interface StrongMessage {
    /**
     * A member's status.
     *
     * @param height rises along every chain of views
     * @param stuck whether it is blocked on an attempt
     * @param welcomesYou whether it would share a view with the receiver
     */
    record Standpoint(
            GroupMessage.Presence presence, long height, boolean stuck, boolean wantsFlush, boolean welcomesYou)
            implements GroupMessage.Status {
        @Override
        public boolean isAvailable() {
            return !stuck && !presence.outside();
        }

        boolean saysTheSameAs(Standpoint other) {
            return presence.member().equals(other.presence.member())
                    && presence.reach().equals(other.presence.reach())
                    && height == other.height
                    && isAvailable() == other.isAvailable()
                    && wantsFlush == other.wantsFlush;
        }
    }

    /**
     * What a message is about, and whom it is for.
     *
     * @param restarts of the receiver; a process that has restarted has forgotten its vote, and must not answer
     */
    record Topic(ViewId attempt, int restarts) {}

    /** A message that gets the attempt's outcome as its answer, if the receiver is no longer locked on the attempt. */
    interface Question extends GroupMessage {
        Topic topic();
    }

    /** Leader to member: lock this attempt. */
    record Prepare(Topic topic, View view) implements Question {}

    /** Member to leader: I am locked, and this is the paper's I-Msg. */
    record Yes(Topic topic, ViewId view, int viewSize, long height, Cut delivered) implements Question {}

    /** Leader to member: make sure that you hold these messages. */
    record Gather(Topic topic, Cut cut) implements Question {}

    /** Member to leader: I hold them. */
    record Ready(Topic topic) implements Question {}

    /** A message of the attempt's consensus, which is on a plan or, to abort, on none. */
    record Poll(Topic topic, Ballot<Optional<Plan>> ballot) implements Question {}

    /** The attempt has committed this plan or, with none, has aborted. */
    record Resolution(ViewId attempt, Optional<Plan> plan) implements GroupMessage {}

    /** The paper's O-Proc, and O-Msg for each view that the members come from. */
    record Plan(View view, long height, List<Part> parts) {
        static Plan of(View view, Map<Integer, Yes> votes) {
            SortedMap<ViewId, List<Integer>> byView = new TreeMap<>();
            votes.forEach((voter, vote) -> byView.computeIfAbsent(vote.view, unused -> new ArrayList<>())
                    .add(voter));
            List<Part> parts = new ArrayList<>();
            for (List<Integer> voters : byView.values()) {
                Collections.sort(voters);
                List<Yes> cast = voters.stream()
                        .map(voter -> requireNonNull(votes.get(voter)))
                        .toList();
                IntSet positions = IntSet.of(voters.stream().mapToInt(Integer::intValue));
                // A sender is the first to know that all its messages are stable.
                IntPredicate settled = sender -> positions.contains(sender)
                        && requireNonNull(votes.get(sender)).delivered.batchesOf(sender) == 0;
                parts.add(new Part(
                        positions,
                        voters.size() != view.size() && voters.size() != cast.get(0).viewSize,
                        Cut.union(cast.stream().map(Yes::delivered)).without(settled)));
            }
            long highest = votes.values().stream().mapToLong(Yes::height).max().orElseThrow();
            return new Plan(view, highest + 1, List.copyOf(parts));
        }

        Part partOf(int position) {
            return parts.stream()
                    .filter(part -> part.voters.contains(position))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /**
     * The members that come from one view.
     *
     * @param splitsFirst whether they are neither all of that view nor all of the next. They then install a view of
     *     their own in between, which keeps Condition 4.2.
     */
    record Part(IntSet voters, boolean splitsFirst, Cut cut) {}
}
