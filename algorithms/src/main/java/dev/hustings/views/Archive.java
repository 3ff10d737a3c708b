package dev.hustings.views;

import dev.hustings.layers.IntSet;
import dev.hustings.views.StrongMessage.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * The outcomes of past attempts, in room that depends only on the size of the group. A member that took part in a later
 * plan has finished the earlier ones, so only the last plan that names each position is kept. Any other attempt either
 * aborted, or has nobody left to ask after it.
 *
 * @param latest by position, the last of that leader's attempts that I have locked or refused
 * @param plans newest first
 */
record Archive(PMap<Integer, ViewId> latest, List<Plan> plans) {
    static final Archive EMPTY = new Archive(HashTreePMap.empty(), List.of());

    /** Whether I may still lock it. A refusal is final. */
    boolean isOpen(ViewId attempt) {
        ViewId last = latest.get(attempt.author().position());
        return last == null || attempt.compareTo(last) > 0;
    }

    Archive closing(ViewId attempt) {
        return isOpen(attempt) ? new Archive(latest.plus(attempt.author().position(), attempt), plans) : this;
    }

    ViewId nextAttemptOf(Member leader) {
        ViewId last = latest.get(leader.position());
        return new ViewId(leader, last == null ? 1 : last.number() + 1, 0);
    }

    Optional<Plan> planOf(ViewId attempt) {
        return plans.stream().filter(plan -> plan.view().id().equals(attempt)).findFirst();
    }

    Archive with(Plan committed) {
        List<Plan> needed = new ArrayList<>(List.of(committed));
        IntSet covered = committed.view().positions();
        for (Plan older : plans) {
            IntSet named = older.view().positions();
            if (!covered.containsAll(named)) {
                needed.add(older);
                covered = covered.union(named);
            }
        }
        return new Archive(latest, List.copyOf(needed));
    }
}
