package dev.hustings.views;

import static java.util.Objects.requireNonNull;

import dev.hustings.layers.IntSet;
import dev.hustings.views.StrongMessage.Standpoint;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Whom a member of the strong protocol wants in its next view. After a crash, a partition or a heal, members soon agree
 * on who can be reached, and that is the answer. If they go on disagreeing, those in the most disputes are shunned, an
 * accuser before its accused. So a struggling member costs the group itself, and not those whom it suspects.
 *
 * @param discord for how many ticks members in reach have disagreed, up to {@link #PATIENCE}
 */
record Accord(int discord, IntSet shunned) {
    static final Accord FULL = new Accord(0, IntSet.EMPTY);

    /** In ticks. Detectors notice one fault a tick or two apart. */
    private static final int PATIENCE = 5;

    /** Soon enough that all have heard who shuns whom when their patience ends. */
    private static final int SHUN_AFTER = 2;

    Accord afterTick(int me, Peers<Standpoint> peers) {
        if (!peers.hasHeardAllInReach() || isUnanimous(me, peers)) {
            return FULL;
        }
        return new Accord(
                Math.min(discord + 1, PATIENCE), discord + 1 < SHUN_AFTER ? IntSet.EMPTY : disputants(me, peers));
    }

    /** The positions that I would share a view with. */
    IntSet circle(int me, Peers<Standpoint> peers) {
        return shunned.contains(me) ? IntSet.of(me) : peers.reach().minus(shunned);
    }

    /** The positions of the view that I should be in, unless it is too early to say. */
    Optional<IntSet> target(int me, Peers<Standpoint> peers) {
        if (!peers.hasHeardAllInReach()) {
            return Optional.empty();
        }
        if (isUnanimous(me, peers)) {
            return Optional.of(peers.reach());
        }
        return discord < PATIENCE
                ? Optional.empty()
                : Optional.of(IntSet.of(circle(me, peers).stream()
                        .filter(peer -> peer == me || peers.heardFrom(peer).welcomesYou())));
    }

    private static boolean isUnanimous(int me, Peers<Standpoint> peers) {
        return peers.reach()
                .filter(peer -> !reachOf(peer, me, peers).equals(peers.reach()))
                .isEmpty();
    }

    /** Picks members to leave out, one by one, until none of the rest suspects another. */
    private static IntSet disputants(int me, Peers<Standpoint> peers) {
        IntSet rest = peers.reach();
        SortedMap<Integer, IntSet> accusations = new TreeMap<>();
        SortedMap<Integer, Integer> blame = new TreeMap<>();
        rest.stream().forEach(peer -> accusations.put(peer, peers.reach().minus(reachOf(peer, me, peers))));
        accusations.forEach((accuser, all) -> all.stream().forEach(accused -> count(blame, accuser, accused, 1)));
        while (!blame.isEmpty()) {
            int worst = blame.entrySet().stream()
                    .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                    .orElseThrow()
                    .getKey();
            rest = rest.without(worst);
            requireNonNull(accusations.remove(worst)).intersection(rest).stream()
                    .forEach(accused -> count(blame, worst, accused, -1));
            accusations.forEach((accuser, all) -> {
                if (all.contains(worst)) {
                    count(blame, accuser, worst, -1);
                }
            });
        }
        return peers.reach().minus(rest);
    }

    /** An accuser is blamed a little more than its accused, which settles a lone dispute. */
    private static void count(Map<Integer, Integer> blame, int accuser, int accused, int sign) {
        blame.merge(accuser, 3 * sign, Accord::sumOrNone);
        blame.merge(accused, 2 * sign, Accord::sumOrNone);
    }

    private static @Nullable Integer sumOrNone(int a, int b) {
        return a + b == 0 ? null : a + b;
    }

    private static IntSet reachOf(int position, int me, Peers<Standpoint> peers) {
        return position == me
                ? peers.reach()
                : peers.heardFrom(position).presence().reach();
    }
}
