package dev.hustings.order;

import dev.hustings.layers.IntSet;
import dev.hustings.values.IntMap;

/**
 * The latest report of each other member in this epoch. The sets say when a majority is worth counting, so that a
 * report costs the same in a large group. Immutable.
 *
 * @param ahead all who hold more than is final, and perhaps some who have since been caught up with
 */
record Roll(IntMap<Report> latest, IntSet doubting, IntSet stopped, IntSet ahead) {
    static final Roll UNHEARD = new Roll(IntMap.empty(), IntSet.EMPTY, IntSet.EMPTY, IntSet.EMPTY);

    Report get(int member) {
        return latest.at(member, Report.UNHEARD);
    }

    Roll hearing(int member, Report news, long committed) {
        Report report = get(member).updatedBy(news);
        return new Roll(
                latest.with(member, report),
                doubting.with(member, report.doubt() > 0),
                stopped.with(member, report.stopped()),
                ahead.with(member, report.held() > committed));
    }

    Roll aTickLater() {
        IntMap<Report> later = latest;
        for (int member = doubting.first(); member >= 0; member = doubting.after(member)) {
            later = later.with(member, get(member).aTickLater());
        }
        return new Roll(later, doubting.filter(member -> get(member).doubt() > 1), stopped, ahead);
    }

    Roll committing(long length) {
        return new Roll(
                latest, doubting, stopped, ahead.filter(member -> get(member).held() > length));
    }
}
