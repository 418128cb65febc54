// The library's locale has parts for money, dates and wide characters, which are a third of a small
// program. One that names none of them is linked with these empty tables in place of theirs.

#define EMPTY(name) const void *_ZTVNSt3__2##name[2];
#define READING(name, letter) EMPTY(name##I##letter##NS_19istreambuf_iteratorI##letter##NS_11char_traitsI##letter##EEEEEE)
#define WRITING(name, letter) EMPTY(name##I##letter##NS_19ostreambuf_iteratorI##letter##NS_11char_traitsI##letter##EEEEEE)

#define RARE(letter)                                                     \
  EMPTY(10moneypunctI##letter##Lb0EEE) EMPTY(10moneypunctI##letter##Lb1EEE) \
  READING(9money_get, letter) WRITING(9money_put, letter)                \
  READING(8time_get, letter) WRITING(8time_put, letter) EMPTY(8messagesI##letter##EE)

RARE(c)
RARE(w)
READING(7num_get, w)
WRITING(7num_put, w)
