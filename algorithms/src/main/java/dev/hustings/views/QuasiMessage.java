package dev.hustings.views;

import dev.hustings.layers.IntSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The only message by which the quasi-strong protocol changes views, and its parts. */
interface QuasiMessage {
    /**
     * A member's whole part in view changes.
     *
     * @param stamp raised by each new pledge, and each installation
     * @param delivered what it has delivered in its view, if it is pledged
     */
    record Report(GroupMessage.Presence presence, long stamp, Entry entry, Optional<Pledge> pledge, Cut delivered)
            implements GroupMessage.Status {
        boolean shows(StampedView view) {
            return presence.view().equals(view.view().id());
        }

        /** Its pledge, if it is in this view. */
        Optional<Pledge> pledgeIn(StampedView view) {
            return shows(view) ? pledge : Optional.empty();
        }

        /** Whether its sender, whom the view names, has passed through the view or passed it by. */
        boolean isGoneFrom(StampedView view) {
            return !shows(view) && stamp > view.stampOf(presence.member());
        }
    }

    /** A view, with the stamp that each member had when it pledged it. */
    record StampedView(View view, List<Long> stamps) {
        static final long NO_STAMP = -1;

        static StampedView initial(View view) {
            return new StampedView(view, Collections.nCopies(view.size(), NO_STAMP));
        }

        IntSet positions() {
            return view.positions();
        }

        long stampOf(Member member) {
            int index = view.indexOf(member);
            return index < 0 ? NO_STAMP : stamps.get(index);
        }
    }

    /** A view, and for each of its predecessors what must be delivered there first. */
    record Entry(StampedView view, Map<ViewId, Cut> flushed) {
        /** From the matching pledges of all its members, in order. Whoever makes it gets the same view. */
        static Entry of(List<Report> pledged) {
            Map<ViewId, Cut> flushed = new TreeMap<>();
            pledged.stream()
                    .collect(Collectors.groupingBy(report -> report.presence.view()))
                    .forEach((from, reports) ->
                            flushed.put(from, Cut.union(reports.stream().map(Report::delivered))));
            List<Member> members =
                    pledged.stream().map(report -> report.presence.member()).toList();
            List<Long> stamps = pledged.stream().map(Report::stamp).toList();
            var next = new View(new ViewId(members.get(0), stamps.get(0), 0), members);
            return new Entry(new StampedView(next, stamps), Collections.unmodifiableMap(flushed));
        }
    }

    /** A promise to install next a view of these positions, or of fewer. */
    sealed interface Pledge {
        IntSet positions();
    }

    /** Some or all of my view. */
    record Split(IntSet positions) implements Pledge {}

    /** Whole views, among them mine. */
    record Merge(IntSet positions, List<StampedView> views) implements Pledge {
        StampedView viewOf(int position) {
            return views.stream()
                    .filter(view -> view.positions().contains(position))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
