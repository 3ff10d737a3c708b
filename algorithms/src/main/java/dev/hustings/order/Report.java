package dev.hustings.order;

/**
 * One member's standing in an epoch.
 *
 * @param held the length of its log
 * @param stopped whether it has given the epoch up; what it has come to hold since is no acknowledgement
 * @param whole whether it holds all that it ever acknowledged, which a restart undoes
 * @param doubt for how many more ticks it is taken to suspect the sequencer
 */
record Report(int incarnation, long held, boolean stopped, boolean whole, int doubt) {
    static final Report UNHEARD = new Report(-1, -1, false, false, 0);

    /** A member that doubts says so at each tick, so a doubt that is not renewed for this long is over. */
    static final int DOUBT_TICKS = 3;

    /** Reports may overtake each other, but within an incarnation only the doubt ever falls. */
    Report updatedBy(Report news) {
        if (news.incarnation != incarnation) {
            return news.incarnation > incarnation ? news : this;
        }
        return new Report(
                incarnation, Math.max(held, news.held), stopped || news.stopped, whole || news.whole, news.doubt);
    }

    Report aTickLater() {
        return doubt == 0 ? this : new Report(incarnation, held, stopped, whole, doubt - 1);
    }
}
