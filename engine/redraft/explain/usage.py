"""Which words go together. The lists hold lemmas, but adjectives stand as they are written."""

from redraft.explain.grammar import pairs
from redraft.explain.parsed import listed

# By preposition, the verbs that go with it.
VERBS = pairs("""
    about: argue ask care chat complain dream enjoy enquire forget hear inform inquire joke know learn like
        protest read remind say speak talk tell think warn wonder worry write;
    after: look;
    against: fight protest;
    as: act advertise describe dress know regard see serve treat use work;
    at: aim arrive glance knock laugh look point shout smile stare stay;
    for: account advertise apologise apologize apply ask audition blame book buy campaign care cater change
        charge compensate design enrol exchange fall fight forgive hope leave long look pay play prepare
        punish qualify queue register save search shop stand study thank train use vote wait wish work;
    from: benefit borrow buy choose come differ escape expect get graduate hear hide learn prevent protect
        range receive recover resign retire return save separate steal stop suffer vary;
    in: act appear arrive believe compete engage enrol include invest involve live major participate perform
        result specialise specialize star stay succeed trust;
    into: break bump change come convert divide fall get go jump put transform translate turn;
    of: accuse approve consist die dream hear inform remind think;
    on: agree base comment concentrate congratulate count decide depend experiment focus impose insist
        intrude knock operate reflect rely spend waste work;
    to: adapt add admit amount apologise apologize appeal apply attach attend belong compare complain confess
        connect contribute dedicate describe devote explain feed give happen introduce invite lead lend lie
        listen mention move object occur offer prefer react recommend refer relate reply respond return say
        sell send show speak stick subscribe suggest talk write;
    with: agree argue associate begin charge chat combine communicate compare compete connect continue cope
        cover deal disagree equip fight fill help interact interfere live meet mix play present provide
        replace satisfy share speak start stay struggle supply sympathise sympathize talk work
""")
ADJECTIVES = pairs("""
    about: angry anxious concerned crazy curious disappointed enthusiastic excited happy nervous passionate
        sad sorry sure upset worried;
    at: amazed astonished bad best better brilliant excellent good great hopeless shocked skilled successful
        surprised terrible;
    by: fascinated impressed shocked surprised surrounded;
    for: appropriate available bad beneficial best better cheap closed comfortable convenient dangerous
        difficult eager easy enjoyable enough essential expensive famous fit free fun good grateful great
        hard healthy helpful ideal important impossible interesting known late necessary normal perfect
        pleasant possible prepared qualified ready responsible safe sorry special sufficient suitable
        thankful unusual useful;
    from: away different far free;
    in: confident dressed experienced fluent interested involved located rich situated;
    of: afraid ashamed aware capable certain characteristic composed conscious envious fond frightened full
        guilty independent jealous kind made nice proud scared short sick sure terrified tired typical
        unaware worthy;
    on: based dependent keen;
    to: according accustomed addicted allergic attached attractive available beneficial clear close committed
        compared connected contrary dangerous dedicated devoted due engaged entitled equal exposed faithful
        familiar friendly grateful harmful helpful identical important kind known limited loyal married new
        next nice open opposite polite related relevant rude sensitive similar strange suited superior thanks
        unfair unkind used useful;
    with: acquainted angry annoyed associated bored busy careful comfortable compared connected content
        covered crowded delighted disappointed dissatisfied equipped familiar filled furious happy honest
        impressed obsessed packed patient pleased popular satisfied strict unhappy upset wrong
""")
# By preposition, the nouns that it follows.
NOUNS = pairs("""
    about: advertisement advice argument article book complaint concern conversation decision detail
        discussion documentary doubt enquiry feeling film idea information knowledge news opinion point
        programme question secret something story suggestion talk thing thought truth worry;
    between: balance choice comparison connection contact difference gap link relationship;
    for: ad advert advertisement apology application argument bill candidate chance cheque choice
        compensation cure demand desire discount equipment excuse explanation gift idea love medicine money
        need opportunity option party passion payment place plan preparation present price prize problem
        proposal reason recipe refund request reservation respect responsibility room search space substitute
        suggestion support surprise sympathy talent thanks ticket time;
    in: belief change confidence course decrease degree development difficulty drop experience faith fall
        growth improvement increase interest lesson part participation progress reduction rise role success
        trust;
    of: advantage amount aspect beginning bit care cause chance choice cost couple day disadvantage end
        example fan feeling form front group hour idea instead kind knowledge lack level lot majority means
        member middle minute month number one out pair part period piece plenty possibility price quality
        rest result review side sign size sort source spite top type use variety view way week whole year;
    on: action advice attack ban book comment control decision discount effect emphasis impact influence
        information lecture limit opinion pressure report research restriction tax view;
    to: access addition alternative answer apology approach attention attitude benefit change connection
        contribution damage danger entrance exception forward guide harm introduction invitation journey key
        letter objection reaction reference regard relation reply response right solution thanks threat
        ticket trip visit way welcome;
    with: agreement appointment argument chat communication comparison connection contact conversation date
        difficulty discussion experience friend help interview love meeting obsession problem relation
        relationship touch trouble
""")
# By preposition, the places that it goes before.
PLACES = pairs("""
    at: airport bank bar beach beginning bottom camp center centre cinema club college company concert
        conference desk door end entrance event exhibition festival gym hall home hotel library meeting
        museum office party place reception restaurant school shop show station stop supermarket table
        theatre top university wedding work zoo;
    in: advertisement air apartment area army article bag bar bathroom bed bedroom book box building cabin
        campsite capital car center centre church city class classroom club competition concert corner
        country countryside darkness distance dormitory east environment field film flat forest garden gym
        hall hill home hospital hotel house kitchen lesson letter library list magazine market middle
        mountain museum nature neighbourhood newspaper north ocean office paper park photo picture place
        pocket pool prison programme queue race region report restaurant river room school sea shop show sky
        south space stadium story street studio sun supermarket team tent theatre town university video
        village water west world;
    on: balcony beach bike board boat bridge bus camp campus channel coast computer corner course cover desk
        earth farm field floor ground highway holiday horse internet island journey lake left line list map
        market menu moon motorway mountain net page paper pavement phone pitch plane planet platform radio
        right river road roof screen shelf ship side site sofa stage street table television ticket tour
        track train transport trip tv wall way web website
""")
PHRASES = """in_my_opinion into_consideration into_account in_response in_reply in_return in_total in_a_hurry
    in_half in_person in_private in_common in_the_middle at_the_end at_the_beginning on_weekdays at_lunchtime
    at_this_moment at_this_time on_my_holiday for_a_long_time for_some_reason by_credit_card in_cash
    on_the_other_hand on_the_one_hand at_the_moment at_the_same_time in_the_end in_fact on_holiday on_vacation
    on_foot on_time in_time in_advance by_mistake by_chance by_accident on_purpose for_example for_instance
    in_conclusion in_general at_first at_least at_last for_the_first_time on_my_own by_myself
    from_my_point_of_view in_this_way in_the_future in_the_past at_night at_the_weekend at_weekends on_a_trip
    for_a_walk on_business on_the_contrary in_addition in_particular at_the_age in_english for_free
    at_that_time at_that_moment in_my_free_time in_my_spare_time in_charge on_behalf for_this_reason in_case
    by_hand on_average in_public on_sale for_sale at_present in_detail in_contrast as_a_result for_a_while
    in_my_life on_my_way on_the_way on_the_whole in_the_same_way in_other_words in_my_view in_my_case
    in_my_mind in_my_experience in_reality in_theory in_practice in_touch in_love in_danger in_trouble
    in_fashion in_use in_need in_order in_front in_spite in_favour in_favor in_contact in_comparison
    in_relation in_terms with_regard with_reference at_once at_all at_risk at_times at_most by_yourself
    by_himself by_herself by_ourselves by_themselves by_heart by_far by_the_way for_fun for_sure for_ever
    for_lunch for_dinner for_breakfast for_a_drink for_a_meal for_a_swim on_fire on_duty on_strike on_a_diet
    on_offer on_display on_top under_control under_pressure to_my_surprise to_some_extent of_my_own
    over_the_world around_the_world in_recent_years"""
# By preposition, other nouns that it goes before.
BEFORE = pairs("""
    at: age cost level moment pace point price rate speed stage temperature;
    by: card chance cheque law;
    for: purpose reason sake;
    in: case color colour condition direction language manner mood order position sense situation size state
        style voice way weather;
    on: basis occasion scale subject topic;
    under: circumstance condition
""")
# By particle, the verbs that make a phrasal verb with it.
PHRASAL = pairs("""
    away: give put run take throw;
    back: bring call come get give go look pay take;
    down: break calm cool cut fall go let lie put settle shut sit slow turn write;
    in: check fill fit give go hand plug;
    off: call cut get go put see set show switch take turn;
    on: carry get go keep put switch take try turn;
    out: carry check come eat figure fill find get go hang point run sell sort take turn work;
    up: break bring build catch cheer clean come dress end get give go grow keep look make pick put set show
        sign stand stay sum take tidy turn wake warm wash
""")
MOVING = "go come travel move return fly drive walk ride run take bring get welcome"
DIRECT = """answer approach ask attend call contact discuss enter lack marry mention phone reach resemble
    tell visit affect influence join telephone help thank meet request consider face leave emphasise
    emphasize"""
# By verb, its usual objects.
PARTNERS = pairs("""
    do: activity best business cleaning climbing course damage degree exam exercise experiment favor favour
        harm homework housework job lesson painting photography project research sailing shopping singing
        sport subject surfing swimming task test thing washing work yoga;
    make: appointment arrangement attempt bed booking cake call change choice comment comparison complaint
        contribution decision difference dinner discovery effort error film friend impression improvement
        list mess mistake money noise note offer plan profit progress promise purchase recommendation
        reference request reservation sense speech statement suggestion trip use video visit;
    take: action advantage advice break bus care chance class course decision exam holiday interest lesson
        look medicine note notice part photo photograph picture pill place responsibility risk seat shower
        step taxi test time train trip walk;
    have: accident argument baby breakfast chance coffee conversation day dinner discussion dream drink
        effect evening experience fight fun holiday idea impact influence interview lesson life look lunch
        meal meeting opportunity party problem rest right shower time week;
    give: advice answer chance concert description detail discount example explanation hand impression
        information lesson opinion opportunity party performance permission presentation reason refund speech
        suggestion talk;
    pay: attention visit;
    tell: joke lie secret story truth;
    ask: question;
    commit: crime;
    ride: bicycle bike horse;
    wear: clothes coat dress glass hat jacket shoe uniform;
    see: concert film play show;
    attend: class lesson meeting;
    play: basketball football game golf guitar part piano role sport tennis volleyball;
    spend: afternoon day evening holiday hour life money night summer time week weekend;
    miss: bus chance class flight lesson opportunity plane train;
    earn: living money salary;
    watch: film match programme television tv video;
    gain: experience knowledge weight;
    achieve: aim dream goal;
    meet: friend need people;
    waste: money time;
    solve: problem;
    cause: accident damage pollution problem;
    get: benefit degree discount information job mark money refund result ticket;
    win: award competition game match medal prize race;
    answer: letter phone question;
    pass: exam test;
    catch: bus cold train;
    lose: weight;
    save: energy life money time;
    break: law promise record rule;
    raise: child money;
    follow: advice instruction rule;
    hold: concert event festival meeting;
    throw: party;
    fulfil: dream;
    receive: letter reply;
    keep: diary promise secret
""")
LOOK_ALIKE = """there,their,they_are your,you_are to,too,two then,than were,where,wear,we_are whose,who_is
    weather,whether quite,quiet lose,loose hole,whole though,thought,through thing,think things,thinks
    of,off affect,effect affects,effects accept,except know,now,no here,hear price,prize prices,prizes
    piece,peace live,leave living,leaving lived,left buy,by,bye write,right week,weak sea,see meet,meat
    form,from bad,bed stuff,staff dessert,desert exiting,exciting diner,dinner cloths,clothes word,world
    fell,feel,fill felt,fell sight,site break,brake principal,principle passed,past sometime,sometimes
    specially,especially with,which witch,which wait,weight hour,our one,won new,knew boarder,border
    costumer,customer costumers,customers beside,besides later,latter plain,plane rise,raise tough,though
    life,like hard,hardly late,lately new,news waist,waste it,if the,they an,and sit,seat
    college,colleague colleges,colleagues want,wont sun,son hall,hole,whole add,ad sitting,seating
    sleeping,slipping sleep,slip mind,main planned,planed stared,starred staring,starring made,mad
    heard,heart,herd suit,suite loosing,losing wonder,wander wondering,wandering our,are his,he_is
    our,out lately,later personal,personnel conscious,conscience economic,economical
    historic,historical classic,classical experience,experiment experiences,experiments"""
OUTINGS = "shopping swimming skiing fishing camping climbing sailing surfing running sightseeing dancing"
RELATIVES = """good,well live,life lives,life die,death die,dead died,dead advise,advice practise,practice
    choose,choice believe,belief complain,complaint succeed,success argue,argument breathe,breath bad,badly
    apologise,apology apologize,apology lose,loss sell,sale fly,flight speak,speech think,thought high,height
    long,length strong,strength true,truth proud,pride hot,heat easy,easily lucky,luckily angry,anger"""


def in_one_set(sets: str, one: str, other: str) -> bool:
    """Spaces part the sets, and commas part their words."""
    return one != other and any({one, other} <= set(words.split(",")) for words in listed(sets))
