module example.com/whole

go 1.26.8
