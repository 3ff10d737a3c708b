package dev.hustings.cluster.links;

/** A station, as it introduces itself to the others. */
final class Endpoint {
    final Roster roster;
    final int place;
    final long incarnation;
    Life life = Life.UNTOLD;
    long rank;

    Endpoint(Roster roster, int place, long incarnation) {
        this.roster = roster;
        this.place = place;
        this.incarnation = incarnation;
    }

    /** Whether its store lacks something of a life in which another member knew it. */
    boolean hasForgotten(Life known) {
        return !life.equals(Life.UNTOLD) && !life.mayFollow(known);
    }

    Frame.Hello hello(long challenge, long echo, long knows, Life knownLife) {
        return new Frame.Hello(
                roster.name(),
                roster.protocol(),
                roster.memberNames(),
                place,
                incarnation,
                challenge,
                echo,
                knows,
                life,
                knownLife,
                rank);
    }
}
