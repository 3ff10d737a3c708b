package dev.hustings.order;

/**
 * One member's standing in an epoch.
 *
 * @param held the length of its log
 * @param stopped whether it has given the epoch up; what it has come to hold since is no acknowledgement
 * @param doubt for how many more ticks it is taken to suspect the sequencer
 */
record Report(int incarnation, long held, boolean stopped, Recall recall, int doubt) {
    /** How much a member remembers of what it has acknowledged. */
    enum Recall {
        /** It has restarted, and is catching up. */
        RECOVERING,
        /** It holds all of it. */
        WHOLE,
        /** It has restarted, and so has the sequencer: nobody can say how much it lacks. Its log grows no more. */
        FORSAKEN
    }

    static final Report UNHEARD = new Report(-1, -1, false, Recall.RECOVERING, 0);

    /** A member that doubts says so at each tick, so a doubt that is not renewed for this long is over. */
    static final int DOUBT_TICKS = 3;

    /** Reports may overtake each other, but within an incarnation only the doubt ever falls. */
    Report updatedBy(Report news) {
        if (news.incarnation != incarnation) {
            return news.incarnation > incarnation ? news : this;
        }
        return new Report(
                incarnation,
                Math.max(held, news.held),
                stopped || news.stopped,
                recall == Recall.RECOVERING ? news.recall : recall,
                news.doubt);
    }

    boolean whole() {
        return recall == Recall.WHOLE;
    }

    Report aTickLater() {
        return doubt == 0 ? this : new Report(incarnation, held, stopped, recall, doubt - 1);
    }
}
