package dev.hustings.views;

import dev.hustings.layers.IntSet;
import dev.hustings.views.QuasiMessage.Merge;
import dev.hustings.views.QuasiMessage.Report;
import dev.hustings.views.QuasiMessage.StampedView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out which views the quasi-strong protocol can merge: idle ones, whose members all reach each other. */
final class MergeOffer {
    private final Member me;
    private final Peers<Report> peers;
    private final List<StampedView> taken = new ArrayList<>();
    private final Set<ViewId> tried = new HashSet<>();
    private IntSet union = IntSet.EMPTY;
    private IntSet reachedByAll;

    private MergeOffer(Member me, Peers<Report> peers) {
        this.me = me;
        this.peers = peers;
        this.reachedByAll = peers.reach();
    }

    /** The merge, if there are two views for one. Everyone in reach must have been heard. */
    static Optional<Merge> of(Member me, StampedView mine, Peers<Report> peers) {
        var offer = new MergeOffer(me, peers);
        if (offer.take(mine)) {
            peers.reach().minus(mine.positions()).stream()
                    .forEach(peer -> offer.take(peers.heardFrom(peer).entry().view()));
        }
        return offer.taken.size() < 2
                ? Optional.empty()
                : Optional.of(new Merge(offer.union, List.copyOf(offer.taken)));
    }

    private boolean take(StampedView view) {
        if (!tried.add(view.view().id())
                || !union.intersection(view.positions()).isEmpty()) {
            return false;
        }
        IntSet reached = reachedByAll;
        for (Member member : view.view().members()) {
            if (!member.equals(me)) {
                Optional<Report> idle = peers.status(member)
                        .filter(report -> report.shows(view) && report.pledge().isEmpty());
                if (idle.isEmpty()) {
                    return false;
                }
                reached = reached.intersection(idle.get().presence().reach());
            }
        }
        if (!reached.containsAll(union.union(view.positions()))) {
            return false;
        }
        taken.add(view);
        union = union.union(view.positions());
        reachedByAll = reached;
        return true;
    }
}
