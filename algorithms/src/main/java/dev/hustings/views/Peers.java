package dev.hustings.views;

import static java.util.Objects.requireNonNull;

import dev.hustings.layers.IntSet;
import dev.hustings.values.IntMap;
import dev.hustings.views.GroupMessage.Status;
import java.util.Optional;

/**
 * What a member knows of the others, by position.
 *
 * @param unavailable whose latest status says that it cannot be taken into a view
 * @param reborn whose latest status is not of its first incarnation
 * @param reach myself, and all who are neither suspected nor unavailable
 */
record Peers<S extends Status>(
        IntMap<S> latest, IntSet heard, IntSet suspected, IntSet unavailable, IntSet reborn, IntSet reach) {

    static <S extends Status> Peers<S> of(int me, IntSet everyone) {
        return new Peers<>(IntMap.empty(), IntSet.of(me), IntSet.EMPTY, IntSet.EMPTY, IntSet.EMPTY, everyone);
    }

    Optional<S> status(int position) {
        return Optional.ofNullable(latest.at(position));
    }

    /** The latest status of this very incarnation. */
    Optional<S> status(Member member) {
        return status(member.position())
                .filter(status -> status.presence().member().equals(member));
    }

    /** The latest status of a peer that has been heard. */
    S heardFrom(int position) {
        return requireNonNull(latest.at(position));
    }

    /** Whether it is suspected, or a later incarnation has taken its place. */
    boolean isLost(Member member) {
        int position = member.position();
        return suspected.contains(position)
                || (reborn.contains(position)
                        && heardFrom(position).presence().member().compareTo(member) > 0);
    }

    /** How many members of the view are lost. */
    int lostOf(View view) {
        return suspected
                .union(reborn)
                .intersection(view.positions())
                .filter(position -> isLost(view.at(position)))
                .size();
    }

    /** Until then a newcomer could take a part of the group for the whole. */
    boolean hasHeardAllInReach() {
        return heard.containsAll(reach);
    }

    Peers<S> with(int from, S status) {
        boolean available = status.isAvailable();
        return new Peers<>(
                latest.with(from, status),
                heard.with(from),
                suspected,
                unavailable.with(from, !available),
                status.presence().member().equals(Member.first(from)) ? reborn : reborn.with(from),
                reach.with(from, available && !suspected.contains(from)));
    }

    Peers<S> suspecting(IntSet suspects) {
        return new Peers<>(
                latest,
                heard,
                suspects,
                unavailable,
                reborn,
                reach.union(suspected).minus(suspects).minus(unavailable));
    }
}
