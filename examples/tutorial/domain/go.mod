module example.com/num

go 1.26.8
