// Strings and streams.
#include <bitset>
#include <complex>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
using namespace std;

struct Size {
    int width, height;
};

ostream& operator<<(ostream& out, const Size& size) { return out << size.width << 'x' << size.height; }

int main() {
    cout << 1.0 / 3 << ' ' << 1e10f << ' ' << -5 << ' ' << 7ul << ' ' << true << ' ' << Size{2, 3} << endl;
    cout << setw(6) << 42 << '|' << left << setw(6) << "ab" << '|' << right << setfill('0') << setw(4) << 7 << "\n";
    cout << fixed << setprecision(2) << 2.675 << ' ' << scientific << 1234.5 << ' ' << defaultfloat << 1234.5 << endl;
    cout << hex << 255 << ' ' << -1 << ' ' << showbase << uppercase << 255 << dec << ' ' << boolalpha << false << endl;

    string name = "kernel";
    name += "_" + to_string(3) + '.' + to_string(0.5f);
    cout << name << ' ' << name.size() << ' ' << name.substr(name.find('_') + 1, 3) << ' ' << string(3, '-') << endl;
    cout << (name == "kernel") << (name < "z") << (name.find("x") == string::npos) << name.rfind(".") << endl;
    cout << stoi("12") + stod("0.5") << ' ' << name.replace(0, 6, "k") << endl;

    ostringstream out;
    out << "4 2.5 word\nnext," << 8;
    istringstream in(out.str());
    int whole;
    double real;
    string word;
    in >> whole >> real >> word;
    cout << whole + real << word;
    while (getline(in, word, ',')) cout << '[' << word << ']';

    const int primes[] = {2, 3, 5};
    copy(primes, primes + 3, ostream_iterator<int>(cout, ", "));
    cout << bitset<6>(0x1f5) << endl;

    complex<double> z(3, 4);
    z *= 2.0 * conj(z) + 1.0;
    cout << setprecision(6) << z << abs(complex<float>(3, 4)) << endl;
}
