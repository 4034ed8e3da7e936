// Dates, in UTC.

struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };

int __days_in_year(int year) { return year % 4 || (year % 100 == 0 && year % 400) ? 365 : 366; }

tm* gmtime(const time_t* seconds) {
    static tm date;
    long day = *seconds / 86400, second = *seconds % 86400;
    date = {int(second % 60), int(second / 60 % 60), int(second / 3600), 0, 0, 70, int((day + 4) % 7)};
    while (day >= __days_in_year(1900 + date.tm_year)) day -= __days_in_year(1900 + date.tm_year++);
    date.tm_yday = day;
    const int lengths[] = {31, __days_in_year(1900 + date.tm_year) - 337, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    while (day >= lengths[date.tm_mon]) day -= lengths[date.tm_mon++];
    date.tm_mday = day + 1;
    return &date;
}

char* asctime(const tm* date) {
    static char text[32];
    snprintf(text, sizeof text, "%.3s %.3s%3d %02d:%02d:%02d %d\n", &"SunMonTueWedThuFriSat"[3 * date->tm_wday],
             &"JanFebMarAprMayJunJulAugSepOctNovDec"[3 * date->tm_mon], date->tm_mday, date->tm_hour, date->tm_min,
             date->tm_sec, 1900 + date->tm_year);
    return text;
}

tm* localtime(const time_t* seconds) { return gmtime(seconds); }
char* ctime(const time_t* seconds) { return asctime(gmtime(seconds)); }
